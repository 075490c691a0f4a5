"""ONNX to IR: every opset to one form of each op."""
