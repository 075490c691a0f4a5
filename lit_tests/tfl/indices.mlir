// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "gather-modulo-the-length", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[9]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [5]>} : i64[]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT_2]], %[[C]]) {fmod = 0} : i64[9]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[MOD]]) {axis = 0} : f32[9, 2]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-modulo-the-length", case = "fires", integers = "-4 to 4"} {
  %x = onnx.Input() {name = "x"} : f32[5, 2]
  %i = onnx.Input() {name = "i"} : i64[9]
  %y = onnx.Gather(%x, %i) {axis = 0} : f32[9, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-modulo-the-length", case = "stays: no index is negative"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[9]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT_2]]) : i64[9]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[ABS]]) {axis = 0} : f32[9, 2]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-modulo-the-length", case = "stays: no index is negative", integers = "-4 to 4"} {
  %x = onnx.Input() {name = "x"} : f32[5, 2]
  %i = onnx.Input() {name = "i"} : i64[9]
  %a = onnx.Abs(%i) : i64[9]
  %y = onnx.Gather(%x, %a) {axis = 0} : f32[9, 2]
  onnx.Output(%y) {name = "y"}
}
