// RUN: not onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p verify-legal 2>&1 | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK: opencv-dnn@4.4.0 cannot run this model
// CHECK: HardSwish 'last' (f32[1, 2, 4, 4]): opencv-dnn@4.4.0 has no HardSwish
builtin.module attributes {pass = "verify-legal", case = "fires: an illegal op"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.HardSwish(%x) : f32[1, 2, 4, 4] loc("HardSwish"("last"))
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK: opencv-dnn@4.4.0 cannot run this model
// CHECK: Neg 'last' (f32[1, 2, 4, 4]): a scale or shift is folded into the layer before it, on the wrong axis or out of order
builtin.module attributes {pass = "verify-legal", case = "fires: a hazard"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %y = onnx.Neg(%a) : f32[1, 2, 4, 4] loc("Neg"("last"))
  onnx.Output(%y) {name = "y"}
}
