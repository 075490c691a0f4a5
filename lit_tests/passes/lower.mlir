// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p lower | filecheck %s

// CHECK-LABEL: pass = "lower", case = "fires: an op that the target lacks"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.1666{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RELU]], %[[C]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ADD]]) {max = 1, min = 0} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[RELU]], %[[CLIP]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {pass = "lower", case = "fires: an op that the target lacks"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Relu(%x) : f32[1, 2, 4, 4]
  %y = onnx.HardSwish(%a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "lower", case = "fires: what a lowering makes is lowered in turn"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK:       %[[MAX_POOL:.*]] = onnx.MaxPool(%{{.*}}) {dilations = [1, 1], kernel_shape = [1, 4], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 1, 8, 1]
// CHECK:       %[[NEG:.*]] = onnx.Neg(%{{.*}}) : f32[1, 2, 4, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[NEG]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ADD]]) {max = 200, min = -200} : f32[1, 2, 4, 4]
// CHECK:       %[[PAD:.*]] = onnx.Pad(%{{.*}}) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[32, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[PAD]]) {axis = 1} : f32[32, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[SOFTMAX]]) {axis = 1, end = 1, start = 0, step = 1} : f32[32, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SOFTMAX]]) {axis = 1, end = 2, start = 1, step = 1} : f32[32, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SLICE]], %[[SLICE_2]]) : f32[32, 1]
// CHECK:       %[[GEMM:.*]] = onnx.Gemm(%{{.*}}, %{{.*}}, %{{.*}}) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[8, 1]
// CHECK:       %[[POWER:.*]] = opencv.Power(%{{.*}}) {power = 0.000244140625} : f32[1, 1, 1, 8]
// CHECK:       %[[CLIP_2:.*]] = onnx.Clip(%{{.*}}) {max = 1.0, min = 1.0} : f32[1, 2, 4, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[SUB]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {pass = "lower", case = "fires: what a lowering makes is lowered in turn"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.LogSoftmax(%x) {axis = 3} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "lower", case = "stays: legal ops"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[CONV]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "lower", case = "stays: legal ops"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %y = onnx.Relu(%a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
