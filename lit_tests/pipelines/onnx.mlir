// RUN: onnxc-opt %s --split-input-file -p 'legalize-for-onnx{release=11},verify-legal' | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: HardSwish came with opset 14"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[GATE:.*]] = onnx.HardSigmoid(%[[X]]) {alpha = 0.1666{{[0-9]*}}, beta = 0.5}
// CHECK:     %[[GATED:.*]] = onnx.Mul(%[[X]], %[[GATE]])
// CHECK:     onnx.Output(%[[GATED]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-onnx", case = "fires: HardSwish came with opset 14"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.HardSwish(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: LessOrEqual came with opset 12"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[Z:.*]] = onnx.Input() {name = "z"}
// CHECK:     %[[LESS:.*]] = onnx.Less(%[[X]], %[[Z]])
// CHECK:     %[[EQUAL:.*]] = onnx.Equal(%[[X]], %[[Z]])
// CHECK:     %[[EITHER:.*]] = onnx.Or(%[[LESS]], %[[EQUAL]]) : bool[4]
// CHECK:     onnx.Output(%[[EITHER]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-onnx", case = "fires: LessOrEqual came with opset 12"} {
  %x = onnx.Input() {name = "x"} : f32[4]
  %z = onnx.Input() {name = "z"} : f32[4]
  %y = onnx.LessOrEqual(%x, %z) : bool[4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: before opset 13, Softmax takes in all later axes"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[LAST:.*]] = onnx.Transpose(%[[X]]) {perm = [0, 2, 3, 1]}
// CHECK:     %[[SHARES:.*]] = onnx.Softmax(%[[LAST]]) {axis = 3}
// CHECK:     %[[BACK:.*]] = onnx.Transpose(%[[SHARES]]) {perm = [0, 3, 1, 2]}
// CHECK:     onnx.Output(%[[BACK]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-onnx", case = "fires: before opset 13, Softmax takes in all later axes"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3, 4, 5]
  %y = onnx.Softmax(%x) {axis = 1} : f32[2, 3, 4, 5]
  onnx.Output(%y) {name = "y"}
}
