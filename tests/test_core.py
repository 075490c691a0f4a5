"""Every op of the standard lowers to the core subset, or is on a short list that says why not."""

import runpy
from pathlib import Path

from onnx import defs

from onnxc.dialects.core import CORE_PROFILE, NOT_LOWERED
from onnxc.passes.driver.rewrite import REWRITES

# Import leaves none of these in the IR.
IMPORTED_AWAY = set(
    """CastLike Compress ConcatFromSequence Constant ConstantOfShape Dropout EyeLike Flatten
    Identity Mean Scan Scatter SequenceAt SequenceConstruct SequenceEmpty SequenceErase
    SequenceInsert SequenceLength Shape Size Split SplitToSequence Squeeze Sum Unsqueeze
    Upsample""".split()
)


def test_every_op_has_a_way_down():
    lowered = {
        kind
        for rewrite in REWRITES.values()
        if rewrite.phase == "lower"
        and not rewrite.dialect
        and not rewrite.needed_for("") - CORE_PROFILE.forms.keys()
        for kind in rewrite.kinds
    }
    stuck = {
        schema.name
        for schema in defs.get_all_schemas()
        if not schema.domain and not (schema.has_function or schema.has_context_dependent_function)
    }
    lowered -= {"RandomNormalLike", "RandomUniformLike"}  # only to another form of themselves
    stuck -= lowered | IMPORTED_AWAY | CORE_PROFILE.forms.keys()
    assert stuck == {name for names in NOT_LOWERED.values() for name in names.split()}


def test_the_support_page_is_current():
    root = Path(__file__).parents[1]
    page = runpy.run_path(str(root / "tools" / "support_tables.py"))["page"]()
    assert (root / "docs" / "support.md").read_text("utf-8") == page, "run `make docs`"
