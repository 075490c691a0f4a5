"""A custom op: Snake, x + sin(alpha x)² / alpha, which audio models export as com.example.Snake.

onnxc --plugin snake.py --target opencv-dnn@4.14.0 vocoder.onnx -o out.onnx
"""

from onnxc.extend import Builder, SourceNode, Value, importer, lowering, own_op, require


@importer("Snake", domain="com.example")
def import_snake(b: Builder, node: SourceNode) -> Value:
    alpha = float(node.attrs.get("alpha", 1))
    require(alpha != 0, "alpha is 0")
    return b.op("example.Snake", node.x, alpha=alpha)


def snake(b: Builder, x: Value, *, alpha: float) -> Value:
    """What the op means. Verification holds every lowering to this."""
    wave = b.sin(x * alpha)
    return x + wave * wave / alpha


own_op("example.Snake", types=lambda x, *, alpha: x.type, meaning=snake)


@lowering("example.Snake")
def snake_from_cos(b: Builder, x: Value, *, alpha: float) -> Value:
    return x + (1 - b.cos(x * (2 * alpha))) / (2 * alpha)  # sin² t = (1 - cos 2t) / 2
