/** The width at which the style sheets go over to one column. */
export const PHONE = matchMedia("(width < 760px)");
