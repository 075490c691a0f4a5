// RUN: onnxc-opt %s --split-input-file -p noise-as-inputs | filecheck %s

// CHECK-LABEL: pass = "noise-as-inputs", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "noise_uniform"} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[RETYPE]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[LESS]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {pass = "noise-as-inputs", case = "fires", oracle = "reference"} {
  %0 = onnx.Input() {name = "x"} : bool[2, 3]
  %1 = onnx.Retype(%0) {to = element<f32>} : f32[2, 3]
  %2 = onnx.Bernoulli(%1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "noise-as-inputs", case = "stays: no input has its size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 0} : f32[2*n]
// CHECK-NEXT:  %[[RANDOM_UNIFORM_LIKE:.*]] = onnx.RandomUniformLike(%[[CONCAT]]) {high = 1.0, low = 0.0} : f32[2*n]
// CHECK-NEXT:  onnx.Output(%[[RANDOM_UNIFORM_LIKE]]) {name = "y"}
builtin.module attributes {pass = "noise-as-inputs", case = "stays: no input has its size"} {
  %0 = onnx.Input() {name = "x"} : f32[n]
  %1 = onnx.Concat(%0, %0) {axis = 0} : f32[2*n]
  %2 = onnx.RandomUniformLike(%1) {high = 1.0, low = 0.0} : f32[2*n]
  onnx.Output(%2) {name = "y"}
}
