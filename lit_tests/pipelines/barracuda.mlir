// RUN: onnxc-opt %s --split-input-file -p 'legalize-for-barracuda{release=3.0.0},verify-legal' | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: the release has no HardSwish"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK-NOT: onnx.HardSwish
// CHECK:     %[[GATE:.*]] = onnx.{{Clip|HardSigmoid}}(
// CHECK:     %[[GATED:.*]] = onnx.Mul(%[[X]], %[[GATE]])
// CHECK:     onnx.Output(%[[GATED]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-barracuda", case = "fires: the release has no HardSwish"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.HardSwish(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: integers enter and leave as floats"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NOT: onnx.Cast
// CHECK:     %[[ABS:.*]] = onnx.Abs(%[[X]]) : f32[1, 2, 4, 4]
// CHECK:     onnx.Output(%[[ABS]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-barracuda", case = "fires: integers enter and leave as floats"} {
  %x = onnx.Input() {name = "x"} : i32[1, 2, 4, 4]
  %y = onnx.Abs(%x) : i32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: a Transpose to channels-last takes two steps"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[HALF:.*]] = onnx.Transpose(%[[X]]) {perm = [0, 2, 1, 3]}
// CHECK:     %[[LAST:.*]] = onnx.Transpose(%[[HALF]]) {perm = [0, 1, 3, 2]}
// CHECK:     onnx.Output(%[[LAST]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-barracuda", case = "fires: a Transpose to channels-last takes two steps"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Transpose(%x) {perm = [0, 2, 3, 1]} : f32[1, 4, 4, 2]
  onnx.Output(%y) {name = "y"}
}
