from xml.etree import ElementTree

from tilewright.render.charts import Bar, BarChart, bars_bytes

NAMES = ["$x$", r"$\frac{$", "<script>", "_hidden"]


def texts(svg):
    return {text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")}


def test_names_stay_text_in_bars():
    bars = [Bar(0.5, (0.4, 0.6))] * len(NAMES)
    chart = BarChart("$title$", NAMES, {"$one$": bars, "$two$": bars}, is_share=True)
    shown = texts(bars_bytes([chart], "svg"))
    assert {*NAMES, "$title$", "$one$", "$two$"} <= shown
    assert any(text.endswith("%") for text in shown)
