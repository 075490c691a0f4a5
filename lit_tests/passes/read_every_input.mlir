// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p read-every-input | filecheck %s

// CHECK-LABEL: pass = "read-every-input", case = "fires: an unread input"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "unread"} : f32[1, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1, 3]} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RELU]]) {shape = [1, 1, 1, 32]} : f32[1, 1, 1, 32]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, 1]} : f32[1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[32, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[32]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[RESHAPE_3]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[1, 32]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[GEMM]]) {shape = [1, 1, 1, 32]} : f32[1, 1, 1, 32]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE_2]], %[[RESHAPE_4]]) : f32[1, 1, 1, 32]
// CHECK-NEXT:  %[[RESHAPE_5:.*]] = onnx.Reshape(%[[ADD]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_5]]) {name = "y"}
builtin.module attributes {pass = "read-every-input", case = "fires: an unread input"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %unread = onnx.Input() {name = "unread"} : f32[1, 3]
  %y = onnx.Relu(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "read-every-input", case = "stays: both are read"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {pass = "read-every-input", case = "stays: both are read"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %z = onnx.Input() {name = "z"} : f32[1, 2, 4, 4]
  %y = onnx.Add(%x, %z) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
