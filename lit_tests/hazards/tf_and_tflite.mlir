// RUN: onnxc-opt %s --split-input-file --target tf -p separate-hazards | filecheck %s
// RUN: onnxc-opt %s --split-input-file --target tflite -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "forgotten-shape", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "reflect", pads = [0, 1, 0, 1], value = 0.0} : f32[2, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[PAD]]) {shape = [2, 5]} : f32[2, 5]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[RESHAPE]]) : f32[2, 5]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {hazard = "forgotten-shape", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Pad(%x) {mode = "reflect", pads = [0, 1, 0, 1], value = 0.0} : f32[2, 5]
  %y = onnx.Relu(%a) : f32[2, 5]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "forgotten-shape", case = "stays: only the output reads it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "reflect", pads = [0, 1, 0, 1], value = 0.0} : f32[2, 5]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {hazard = "forgotten-shape", case = "stays: only the output reads it"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Pad(%x) {mode = "reflect", pads = [0, 1, 0, 1], value = 0.0} : f32[2, 5]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "division-by-reciprocal", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[C]], %[[MIN]]) : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[MAX]]) : f32[2, 3]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[FLOOR]]) {name = "y"}
builtin.module attributes {hazard = "division-by-reciprocal", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %a = onnx.Div(%x, %c) : f32[2, 3]
  %y = onnx.Floor(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "division-by-reciprocal", case = "stays: the reciprocal is exact"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[FLOOR]]) {name = "y"}
builtin.module attributes {hazard = "division-by-reciprocal", case = "stays: the reciprocal is exact"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %a = onnx.Div(%x, %c) : f32[2, 3]
  %y = onnx.Floor(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "argmax-skips-function", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[RELU]], %[[RELU]]) : f32[2, 3]
// CHECK-NEXT:  %[[ARG_MAX:.*]] = onnx.ArgMax(%[[MAX]]) {axis = 1, select_last_index = 0} : i64[2, 1]
// CHECK-NEXT:  onnx.Output(%[[ARG_MAX]]) {name = "y"}
builtin.module attributes {hazard = "argmax-skips-function", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Relu(%x) : f32[2, 3]
  %y = onnx.ArgMax(%a) {axis = 1, select_last_index = 0} : i64[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "argmax-skips-function", case = "stays: Transpose in place of Relu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 0]} : f32[3, 2]
// CHECK-NEXT:  %[[ARG_MAX:.*]] = onnx.ArgMax(%[[TRANSPOSE]]) {axis = 1, select_last_index = 0} : i64[3, 1]
// CHECK-NEXT:  onnx.Output(%[[ARG_MAX]]) {name = "y"}
builtin.module attributes {hazard = "argmax-skips-function", case = "stays: Transpose in place of Relu"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Transpose(%x) {perm = [1, 0]} : f32[3, 2]
  %y = onnx.ArgMax(%a) {axis = 1, select_last_index = 0} : i64[3, 1]
  onnx.Output(%y) {name = "y"}
}
