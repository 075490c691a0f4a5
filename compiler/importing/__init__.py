"""ONNX to IR: every opset from 7 on to one form of each op."""
