// RUN: onnxc-opt %s --split-input-file -p 'legalize-for-opencv{release=4.5.4},verify-legal' | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// CHECK-LABEL: case = "fires: the release has no Cosh"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK-NOT: onnx.Cosh
// CHECK:     %[[GROWING:.*]] = onnx.Exp(%[[X]])
// CHECK:     %[[SUM:.*]] = onnx.Add(%[[GROWING]], %{{.*}})
// CHECK:     %[[HALF:.*]] = onnx.Mul(
// CHECK:     onnx.Output(%[[HALF]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-opencv", case = "fires: the release has no Cosh"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Cosh(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: integers enter and leave as floats"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NOT: onnx.Cast
// CHECK:     %[[RELU:.*]] = onnx.Relu(%[[X]]) : f32[1, 2, 4, 4]
// CHECK:     onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-opencv", case = "fires: integers enter and leave as floats"} {
  %x = onnx.Input() {name = "x"} : i32[1, 2, 4, 4]
  %y = onnx.Relu(%x) : i32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: case = "fires: an output that is read gets a node of its own"
// CHECK:     %[[X:.*]] = onnx.Input() {name = "x"}
// CHECK:     %[[TANH:.*]] = onnx.Tanh(%[[X]])
// CHECK:     %[[COPY:.*]] = onnx.Identity(%[[TANH]])
// CHECK:     onnx.Output(%[[COPY]]) {name = "a"}
// CHECK:     %[[SIGMOID:.*]] = onnx.Sigmoid(%[[TANH]])
// CHECK:     onnx.Output(%[[SIGMOID]]) {name = "y"}
builtin.module attributes {pipeline = "legalize-for-opencv", case = "fires: an output that is read gets a node of its own"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Tanh(%x) : f32[1, 2, 4, 4]
  onnx.Output(%a) {name = "a"}
  %y = onnx.Sigmoid(%a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
