"""`--report`, as JSON and as a page."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from commands import OLD_OPENCV, classifier, onnxc, saved, with_tail
from support import parse

from onnxc.api import compile
from onnxc.reports.regions import rewritten_regions

pytestmark = pytest.mark.usefixtures("folder")
WRITE = ("-o", "out.onnx", "--no-verify")


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(Path("r.html").read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= dict(attrs).keys()

    def handle_data(self, data):
        self.text += data


def report(model, *flags):
    onnxc(saved(model), *flags, "--report", "r.json", "--report", "r.html")
    return json.loads(Path("r.json").read_text())


def test_of_a_compilation():
    facts = report(classifier(), "-t", "onnx@11", "-o", "out.onnx")
    assert (facts["format_version"], facts["status"], facts["target"]) == (1, "compiled", "onnx@11")
    assert facts["bytes"] == Path("out.onnx").stat().st_size
    assert facts["inputs"][0]["shape"] == [1, 3, 6, 6]
    assert facts["rewrites"][0]["op_type"] == "LogSoftmax"
    assert facts["verification"]["largest_error"] < 1e-4
    assert Page().tags.count("svg") == 2


def test_of_a_refusal_and_of_a_check():
    facts = report(with_tail(), OLD_OPENCV, *WRITE)
    assert facts["status"] == "refused" and "tail" in [b["node"] for b in facts["blockers"]]
    assert "--outputs kept" in Page().text
    (check,) = report(classifier(), OLD_OPENCV, "--check", "--no-verify")["checks"]
    assert (check["verdict"], check["decided_by"]) == ("untested", "declarations")
    assert check["findings"][0]["verdict"] == "untested"
    assert not check["ok"] and check["findings"][0]["node"] == "scores"
    assert "LogSoftmax is not known" in Page().text


def test_a_raised_idiom_is_one_region():
    text = """g (float[1,2,4,4] x) => (float[1,2,4,4] y)
        <float root = {1.4142135}, float one = {1}, float half = {0.5}> {
        a = Div(x, root)  b = Erf(a)  c = Add(b, one)  d = Mul(x, c)  y = Mul(d, half) }"""
    (region,) = rewritten_regions(compile(parse(text), "onnx@20", verify=False).compilation)
    assert [box.title for box in region.before] == ["", "Div", "Erf", "Add", "Mul", "Mul"]
    assert [(box.title, box.reads) for box in region.after] == [("", ()), ("Gelu", (0,))]


@pytest.mark.parametrize("flags", [WRITE, ["--check", "--no-verify"]])
def test_names_stay_text_and_the_page_stands_alone(flags):
    model, name = classifier(), '"><script src="a.js"></script></svg>'
    model.graph.node[2].name = model.graph.node[0].input[0] = model.graph.input[0].name = name
    report(model, OLD_OPENCV, *flags)
    page = Page()
    assert name in page.text and "script" not in page.tags
    assert not page.attributes & {"src", "href"}
