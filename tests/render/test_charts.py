from xml.etree import ElementTree

from tilewright.render.charts import Bar, BarChart, Dot, bars_bytes, spread_svg

NAMES = ["$x$", r"$\frac{$", "<script>", "_hidden"]


def texts(svg):
    return {text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")}


def test_names_stay_text_in_bars():
    bars = [Bar(0.5, (0.4, 0.6))] * len(NAMES)
    chart = BarChart("$title$", NAMES, {"$one$": bars, "$two$": bars}, is_share=True)
    shown = texts(bars_bytes([chart], "svg"))
    assert {*NAMES, "$title$", "$one$", "$two$"} <= shown
    assert any(text.endswith("%") for text in shown)


def test_names_stay_text_among_dots():
    dots = [Dot(place, name) for place, name in enumerate(NAMES)]
    drawn = spread_svg({"$kind$": dots}, (2, 4, 6, 8), "abcde")
    assert {*NAMES, "$kind$", *"abcde"} <= texts(drawn.svg)
