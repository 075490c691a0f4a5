// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "compute-as-wide-integers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : u8[2]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<i32>} : i32[2]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<i32>} : i32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[RETYPE_2]]) : i32[2]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[ADD]]) {to = element<u8>} : u8[2]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "compute-as-wide-integers", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : u8[2]
  %1 = onnx.Input() {name = "w"} : u8[2]
  %2 = onnx.Add(%0, %1) : u8[2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-as-wide-integers", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "compute-as-wide-integers", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 2, 3]
  %2 = onnx.Add(%0, %1) : f32[1, 1, 2, 3]
  onnx.Output(%2) {name = "y"}
}
