"""Passes and rewrites. The tables by name start with what `catalog/` lists; plugins add to them."""

from onnxc.passes.catalog.lowerings import LOWERINGS
from onnxc.passes.catalog.passes import BUILT_IN_PASSES
from onnxc.passes.catalog.patterns import RAISINGS, SIMPLIFICATIONS
from onnxc.passes.catalog.targets import BARRACUDA, OPENCV, TF, TFL
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import PASSES

BUILT_IN_REWRITES = (*SIMPLIFICATIONS, *RAISINGS, *LOWERINGS, *BARRACUDA, *OPENCV, *TF, *TFL)

REWRITES.update({rewrite.name: rewrite for rewrite in BUILT_IN_REWRITES})
PASSES.update({cls.name: cls for cls in BUILT_IN_PASSES})
for _rewrite in BUILT_IN_REWRITES:
    _rewrite.check_names(own_ops_too=False)  # those come with their targets
