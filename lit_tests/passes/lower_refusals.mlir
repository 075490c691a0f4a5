// RUN: not onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p lower 2>&1 | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK: opencv-dnn@4.4.0 cannot run this model
// CHECK: NonZero 'last' (f32[2, 3]): OpenCV 4 has no NonZero
builtin.module attributes {pass = "lower", case = "fires: a size that depends on the data"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.NonZero(%x) : i64[2, found] loc("NonZero"("last"))
  onnx.Output(%y) {name = "y"}
}
