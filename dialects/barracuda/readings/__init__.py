"""What Barracuda makes of nodes as files write them.

A node is read only if its result has the right elements, in the usual layout, at a rank that the
importer knows. So the nodes after it need look no further back than their operands.
"""

from onnxc.dialects.barracuda.readings import (  # noqa: F401
    constants,
    edges,
    elementwise,
    layers,
    misreadings,
    movement,
)
