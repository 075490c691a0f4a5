"""IR to ONNX, in the opset and the spelling of a target."""
