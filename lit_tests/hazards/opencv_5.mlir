// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@5.1.0 -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "division-in-blocks", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[DIV]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "division-in-blocks", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %3 = onnx.Div(%0, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Conv(%3, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "division-in-blocks", case = "stays: the divisor is one number"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[DIV]], %[[C_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "division-in-blocks", case = "stays: the divisor is one number", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %3 = onnx.Div(%0, %1) : f32[1, 2, 3, 4]
  %4 = onnx.Conv(%3, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "broadcast-as-residual", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%[[INPUT]]) : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[GLOBAL_AVERAGE_POOL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "broadcast-as-residual", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.GlobalAveragePool(%0) : f32[1, 2, 1, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Add(%3, %2) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "broadcast-as-residual", case = "stays: the shapes are equal"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONV]], %[[RELU]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "broadcast-as-residual", case = "stays: the shapes are equal", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Relu(%0) : f32[1, 2, 3, 4]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Add(%3, %2) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "negative-scale-in-softmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [-2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[RESHAPE]]) {axis = 3} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {hazard = "negative-scale-in-softmax", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [-2.0]>} : f32[]
  %2 = onnx.Mul(%0, %1) : f32[1, 2, 3, 4]
  %3 = onnx.Softmax(%2) {axis = 3} : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "negative-scale-in-softmax", case = "stays: the factor is positive"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[MUL]]) {axis = 3} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {hazard = "negative-scale-in-softmax", case = "stays: the factor is positive", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Mul(%0, %1) : f32[1, 2, 3, 4]
  %3 = onnx.Softmax(%2) {axis = 3} : f32[1, 2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-batchnorm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[INPUT_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C]], %[[SQRT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[C_2]], %[[DIV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[C_3]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C_2]], %[[MUL_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL_2]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[SUB]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-batchnorm", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
  %4 = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
  %5 = onnx.Sqrt(%1) : f32[1, 2, 3, 4]
  %6 = onnx.Div(%2, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%3, %6) : f32[1, 2, 3, 4]
  %8 = onnx.Mul(%0, %7) : f32[1, 2, 3, 4]
  %9 = onnx.Mul(%4, %7) : f32[1, 2, 3, 4]
  %10 = onnx.Sub(%3, %9) : f32[1, 2, 3, 4]
  %11 = onnx.Add(%8, %10) : f32[1, 2, 3, 4]
  onnx.Output(%11) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-batchnorm", case = "stays: Exp in place of Sqrt"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C]], %[[EXP]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[C_2]], %[[DIV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[INPUT]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[C_3]], %[[MUL]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C_2]], %[[MUL_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[SUB]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-batchnorm", case = "stays: Exp in place of Sqrt", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "z"} : f32[1, 2, 3, 4]
  %2 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
  %4 = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
  %5 = onnx.Exp(%1) : f32[1, 2, 3, 4]
  %6 = onnx.Div(%2, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%3, %6) : f32[1, 2, 3, 4]
  %8 = onnx.Mul(%0, %7) : f32[1, 2, 3, 4]
  %9 = onnx.Mul(%4, %7) : f32[1, 2, 3, 4]
  %10 = onnx.Sub(%3, %9) : f32[1, 2, 3, 4]
  %11 = onnx.Add(%8, %10) : f32[1, 2, 3, 4]
  onnx.Output(%11) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-layernorm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [2, 3]} : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MEAN]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[SUB]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[POW]]) {axes = [2, 3]} : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN_2]], %[[C_2]]) : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB]], %[[SQRT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[DIV]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[RESHAPE]], %[[C_4]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {hazard = "false-layernorm", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
  %4 = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
  %5 = onnx.ReduceMean(%0) {axes = [2, 3]} : f32[1, 2, 1, 1]
  %6 = onnx.Sub(%0, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Pow(%6, %1) : f32[1, 2, 3, 4]
  %8 = onnx.ReduceMean(%7) {axes = [2, 3]} : f32[1, 2, 1, 1]
  %9 = onnx.Add(%8, %2) : f32[1, 2, 1, 1]
  %10 = onnx.Sqrt(%9) : f32[1, 2, 1, 1]
  %11 = onnx.Div(%6, %10) : f32[1, 2, 3, 4]
  %12 = onnx.Mul(%11, %3) : f32[1, 2, 3, 4]
  %13 = onnx.Add(%12, %4) : f32[1, 2, 3, 4]
  onnx.Output(%13) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-layernorm", case = "stays: it is over the last axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MEAN]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[SUB]], %[[C]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[POW]]) {axes = [3]} : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN_2]], %[[C_2]]) : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[1, 2, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB]], %[[SQRT]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[DIV]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL]], %[[C_4]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {hazard = "false-layernorm", case = "stays: it is over the last axis", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %3 = onnx.Constant() {value = dense<f32[4], [1.9, 0.8, 3.0, 1.5]>} : f32[4]
  %4 = onnx.Constant() {value = dense<f32[4], [0.5, 0.9, 1.1, 1.7]>} : f32[4]
  %5 = onnx.ReduceMean(%0) {axes = [3]} : f32[1, 2, 3, 1]
  %6 = onnx.Sub(%0, %5) : f32[1, 2, 3, 4]
  %7 = onnx.Pow(%6, %1) : f32[1, 2, 3, 4]
  %8 = onnx.ReduceMean(%7) {axes = [3]} : f32[1, 2, 3, 1]
  %9 = onnx.Add(%8, %2) : f32[1, 2, 3, 1]
  %10 = onnx.Sqrt(%9) : f32[1, 2, 3, 1]
  %11 = onnx.Div(%6, %10) : f32[1, 2, 3, 4]
  %12 = onnx.Mul(%11, %3) : f32[1, 2, 3, 4]
  %13 = onnx.Add(%12, %4) : f32[1, 2, 3, 4]
  onnx.Output(%13) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-groupnorm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [0.6]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [1.6]>} : f32[1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[4], [1.1, 1.9, 1.8, 1.0]>} : f32[4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 24]} : f32[1, 1, 24]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C_2]]) {epsilon = 9.999999747378752e-06} : f32[1, 1, 24]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE_3]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-groupnorm", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[1], [0.6]>} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [1.6]>} : f32[1]
  %3 = onnx.Constant() {value = dense<f32[4], [1.1, 1.9, 1.8, 1.0]>} : f32[4]
  %4 = onnx.Reshape(%0) {shape = [1, 1, 24]} : f32[1, 1, 24]
  %5 = onnx.InstanceNormalization(%4, %1, %2) {epsilon = 9.999999747378752e-06} : f32[1, 1, 24]
  %6 = onnx.Reshape(%5) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%6, %3) : f32[1, 2, 3, 4]
  %8 = onnx.Add(%7, %3) : f32[1, 2, 3, 4]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-groupnorm", case = "stays: it scales by channel"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [0.6]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [1.6]>} : f32[1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[2, 1, 1], [1.7, 1.6]>} : f32[2, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 24]} : f32[1, 1, 24]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C_2]]) {epsilon = 9.999999747378752e-06} : f32[1, 1, 24]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_3]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-groupnorm", case = "stays: it scales by channel", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[1], [0.6]>} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [1.6]>} : f32[1]
  %3 = onnx.Constant() {value = dense<f32[2, 1, 1], [1.7, 1.6]>} : f32[2, 1, 1]
  %4 = onnx.Reshape(%0) {shape = [1, 1, 24]} : f32[1, 1, 24]
  %5 = onnx.InstanceNormalization(%4, %1, %2) {epsilon = 9.999999747378752e-06} : f32[1, 1, 24]
  %6 = onnx.Reshape(%5) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
  %7 = onnx.Mul(%6, %3) : f32[1, 2, 3, 4]
  %8 = onnx.Add(%7, %3) : f32[1, 2, 3, 4]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-layer-in-blocks", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 1], [2.9, 0.5]>} : f32[2, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1], group = 1, pads = [0, 0], strides = [1]} : f32[1, 2, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[CONV]]) : f32[1, 2, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TANH]]) {shape = [1, 2, 4]} : f32[1, 2, 4]
// CHECK-NEXT:  %[[P_RELU:.*]] = onnx.PRelu(%[[RESHAPE]], %[[C_2]]) : f32[1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[P_RELU]]) {name = "y"}
builtin.module attributes {hazard = "channel-layer-in-blocks", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1]
  %2 = onnx.Constant() {value = dense<f32[2, 1], [2.9, 0.5]>} : f32[2, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1], group = 1, pads = [0, 0], strides = [1]} : f32[1, 2, 4]
  %4 = onnx.Tanh(%3) : f32[1, 2, 4]
  %5 = onnx.PRelu(%4, %2) : f32[1, 2, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-layer-in-blocks", case = "stays: an image"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 1, 1], [2.9, 0.5]>} : f32[2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[CONV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[P_RELU:.*]] = onnx.PRelu(%[[TANH]], %[[C_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[P_RELU]]) {name = "y"}
builtin.module attributes {hazard = "channel-layer-in-blocks", case = "stays: an image"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2, 1, 1], [2.9, 0.5]>} : f32[2, 1, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Tanh(%3) : f32[1, 2, 3, 4]
  %5 = onnx.PRelu(%4, %2) : f32[1, 2, 3, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 1], [1.2, 0.8]>} : f32[2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[n, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [dim<n>, 1]} : f32[n, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C_2]]) : f32[n, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 1], [1.2, 0.8]>} : f32[2, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.MatMul(%0, %1) : f32[n, 1]
  %4 = onnx.Add(%3, %2) : f32[n, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "stays: a true bias"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[n, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[n, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "stays: a true bias"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.MatMul(%0, %1) : f32[n, 2]
  %4 = onnx.Add(%3, %2) : f32[n, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "huge-factor-in-weights", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0e+22]>} : f32[]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[C_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "huge-factor-in-weights", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[], [1.0e22]>} : f32[]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Mul(%3, %2) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "huge-factor-in-weights", case = "stays: the factor is small"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [255.0]>} : f32[]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CONV]], %[[C_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "huge-factor-in-weights", case = "stays: the factor is small"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[], [255.0]>} : f32[]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Mul(%3, %2) : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "bias-at-first-sizes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 2], [0.9, 1.1, 0.3, 0.4]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[n, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [dim<n>, 2, 2]} : f32[n, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C_2]]) : f32[n, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "bias-at-first-sizes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[2, 2], [0.9, 1.1, 0.3, 0.4]>} : f32[2, 2]
  %3 = onnx.MatMul(%0, %1) : f32[n, 2, 2]
  %4 = onnx.Add(%3, %2) : f32[n, 2, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "bias-at-first-sizes", case = "stays: a vector"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[n, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[n, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "bias-at-first-sizes", case = "stays: a vector"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.MatMul(%0, %1) : f32[n, 2, 2]
  %4 = onnx.Add(%3, %2) : f32[n, 2, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "bias-of-many-axes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[2, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "bias-of-many-axes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 2], [0.9, 1.1]>} : f32[1, 1, 2]
  %3 = onnx.MatMul(%0, %1) : f32[2, 3, 2]
  %4 = onnx.Add(%3, %2) : f32[2, 3, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "bias-of-many-axes", case = "stays: two axes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2], [0.9, 1.1]>} : f32[1, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 3, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[2, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "bias-of-many-axes", case = "stays: two axes"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, 0.6, 0.5]>} : f32[2, 2]
  %2 = onnx.Constant() {value = dense<f32[1, 2], [0.9, 1.1]>} : f32[1, 2]
  %3 = onnx.MatMul(%0, %1) : f32[2, 3, 2]
  %4 = onnx.Add(%3, %2) : f32[2, 3, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-attention", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_2:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
// CHECK:       %[[MAT_MUL_3:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_3:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[MAT_MUL_4:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[TRANSPOSE_2]]) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MAT_MUL_4]], %{{.*}}) : f32[1, 2, 2, 2]
// CHECK:       %[[SOFTMAX:.*]] = onnx.Softmax(%{{.*}}) {axis = 2} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[MAT_MUL_5:.*]] = onnx.MatMul(%[[SOFTMAX]], %[[TRANSPOSE_3]]) : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[TRANSPOSE_4:.*]] = onnx.Transpose(%[[MAT_MUL_5]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {hazard = "false-attention", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 2]
  %two = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %wq = onnx.Constant() {value = dense<f32[2, 2], [1.0, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pq = onnx.MatMul(%x, %wq) : f32[1, 2, 2]
  %hq = onnx.Reshape(%pq) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %q = onnx.Transpose(%hq) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %wk = onnx.Constant() {value = dense<f32[2, 2], [1.1, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pk = onnx.MatMul(%x, %wk) : f32[1, 2, 2]
  %hk = onnx.Reshape(%pk) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %k = onnx.Transpose(%hk) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
  %wv = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pv = onnx.MatMul(%x, %wv) : f32[1, 2, 2]
  %hv = onnx.Reshape(%pv) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %v = onnx.Transpose(%hv) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %scores = onnx.MatMul(%q, %k) : f32[1, 2, 2, 2]
  %scaled = onnx.Div(%scores, %two) : f32[1, 2, 2, 2]
  %shares = onnx.Softmax(%scaled) {axis = 2} : f32[1, 2, 2, 2]
  %heads = onnx.MatMul(%shares, %v) : f32[1, 2, 2, 1]
  %tokens = onnx.Transpose(%heads) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %y = onnx.Reshape(%tokens) {shape = [1, 2, 2]} : f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-attention", case = "stays: it is attention"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_2:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
// CHECK:       %[[MAT_MUL_3:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_3:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[MAT_MUL_4:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[TRANSPOSE_2]]) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MAT_MUL_4]], %{{.*}}) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[DIV]]) {axis = 3} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[MAT_MUL_5:.*]] = onnx.MatMul(%[[SOFTMAX]], %[[TRANSPOSE_3]]) : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[TRANSPOSE_4:.*]] = onnx.Transpose(%[[MAT_MUL_5]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {hazard = "false-attention", case = "stays: it is attention"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 2]
  %two = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %wq = onnx.Constant() {value = dense<f32[2, 2], [1.0, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pq = onnx.MatMul(%x, %wq) : f32[1, 2, 2]
  %hq = onnx.Reshape(%pq) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %q = onnx.Transpose(%hq) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %wk = onnx.Constant() {value = dense<f32[2, 2], [1.1, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pk = onnx.MatMul(%x, %wk) : f32[1, 2, 2]
  %hk = onnx.Reshape(%pk) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %k = onnx.Transpose(%hk) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
  %wv = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pv = onnx.MatMul(%x, %wv) : f32[1, 2, 2]
  %hv = onnx.Reshape(%pv) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %v = onnx.Transpose(%hv) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %scores = onnx.MatMul(%q, %k) : f32[1, 2, 2, 2]
  %scaled = onnx.Div(%scores, %two) : f32[1, 2, 2, 2]
  %shares = onnx.Softmax(%scaled) {axis = 3} : f32[1, 2, 2, 2]
  %heads = onnx.MatMul(%shares, %v) : f32[1, 2, 2, 1]
  %tokens = onnx.Transpose(%heads) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %y = onnx.Reshape(%tokens) {shape = [1, 2, 2]} : f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "row-after-a-column", case = "fires"
// CHECK:       %[[RELU:.*]] = onnx.Relu
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[RELU]]) {shape = [2, 1]}
// CHECK-NEXT:  onnx.Mul(%[[RESHAPE]],
builtin.module attributes {hazard = "row-after-a-column", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 1], [0.5, 1.5, 2.5]>} : f32[3, 1]
  %row = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %m = onnx.MatMul(%x, %w) : f32[2, 1]
  %r = onnx.Relu(%m) : f32[2, 1]
  %y = onnx.Mul(%r, %row) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "row-after-a-column", case = "stays: the product is as wide as the row"
// CHECK:       %[[RELU:.*]] = onnx.Relu
// CHECK-NEXT:  onnx.Mul(%[[RELU]],
builtin.module attributes {hazard = "row-after-a-column", case = "stays: the product is as wide as the row"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 2], [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]>} : f32[3, 2]
  %row = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %m = onnx.MatMul(%x, %w) : f32[2, 2]
  %r = onnx.Relu(%m) : f32[2, 2]
  %y = onnx.Mul(%r, %row) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}
