// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "raise-gelu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 8]
// CHECK-NEXT:  %[[GELU:.*]] = onnx.Gelu(%[[INPUT]]) {approximate = "none"} : f32[4, 3, 8]
// CHECK-NEXT:  onnx.Output(%[[GELU]]) {name = "y"}
builtin.module attributes {rewrite = "raise-gelu", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 8]
  %1 = onnx.Constant() {value = dense<f32[], [1.4142135]>} : f32[]
  %2 = onnx.Div(%0, %1) : f32[4, 3, 8]
  %3 = onnx.Erf(%2) : f32[4, 3, 8]
  %4 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %5 = onnx.Add(%3, %4) : f32[4, 3, 8]
  %6 = onnx.Mul(%0, %5) : f32[4, 3, 8]
  %7 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %8 = onnx.Mul(%6, %7) : f32[4, 3, 8]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-gelu", case = "stays: the Add has another constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.4142{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[4, 3, 8]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[DIV]]) : f32[4, 3, 8]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.25]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ERF]], %[[C_2]]) : f32[4, 3, 8]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[ADD]]) : f32[4, 3, 8]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_3]]) : f32[4, 3, 8]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "raise-gelu", case = "stays: the Add has another constant"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 8]
  %1 = onnx.Constant() {value = dense<f32[], [1.4142135]>} : f32[]
  %2 = onnx.Div(%0, %1) : f32[4, 3, 8]
  %3 = onnx.Erf(%2) : f32[4, 3, 8]
  %4 = onnx.Constant() {value = dense<f32[], [1.25]>} : f32[]
  %5 = onnx.Add(%3, %4) : f32[4, 3, 8]
  %6 = onnx.Mul(%0, %5) : f32[4, 3, 8]
  %7 = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
  %8 = onnx.Mul(%6, %7) : f32[4, 3, 8]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-mish", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[MISH:.*]] = onnx.Mish(%[[INPUT]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MISH]]) {name = "y"}
builtin.module attributes {rewrite = "raise-mish", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Softplus(%0) : f32[2, 4, 3, 4]
  %2 = onnx.Tanh(%1) : f32[2, 4, 3, 4]
  %3 = onnx.Mul(%2, %0) : f32[2, 4, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-mish", case = "stays: there is no Tanh before it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %[[INPUT]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "raise-mish", case = "stays: there is no Tanh before it"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
  %2 = onnx.Mul(%1, %0) : f32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-hard-swish", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 4]
// CHECK-NEXT:  %[[HARD_SWISH:.*]] = onnx.HardSwish(%[[INPUT]]) : f32[2, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[HARD_SWISH]]) {name = "y"}
builtin.module attributes {rewrite = "raise-hard-swish", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 4]
  %1 = onnx.HardSigmoid(%0) {alpha = 0.1666666716337204, beta = 0.5} : f32[2, 6, 4]
  %2 = onnx.Mul(%0, %1) : f32[2, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-hard-swish", case = "stays: the HardSigmoid has alpha = 1.1666666716337204"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 4]
// CHECK-NEXT:  %[[HARD_SIGMOID:.*]] = onnx.HardSigmoid(%[[INPUT]]) {alpha = 1.1666666716337204, beta = 0.5} : f32[2, 6, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[HARD_SIGMOID]]) : f32[2, 6, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "raise-hard-swish", case = "stays: the HardSigmoid has alpha = 1.1666666716337204"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 4]
  %1 = onnx.HardSigmoid(%0) {alpha = 1.1666666716337204, beta = 0.5} : f32[2, 6, 4]
  %2 = onnx.Mul(%0, %1) : f32[2, 6, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-hard-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[HARD_SIGMOID:.*]] = onnx.HardSigmoid(%[[INPUT]]) {alpha = 0.16666666666666666, beta = 0.5} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[HARD_SIGMOID]]) {name = "y"}
builtin.module attributes {rewrite = "raise-hard-sigmoid", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %2 = onnx.Add(%0, %1) : f32[2, 4, 3, 4]
  %3 = onnx.Clip(%2) {max = 6.0, min = 0.0} : f32[2, 4, 3, 4]
  %4 = onnx.Constant() {value = dense<f32[], [6.0]>} : f32[]
  %5 = onnx.Div(%3, %4) : f32[2, 4, 3, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-hard-sigmoid", case = "stays: the Add has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ADD]]) {max = 6.0, min = 0.0} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [6.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[CLIP]], %[[C_2]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y1"}
builtin.module attributes {rewrite = "raise-hard-sigmoid", case = "stays: the Add has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %2 = onnx.Add(%0, %1) : f32[2, 4, 3, 4]
  %3 = onnx.Clip(%2) {max = 6.0, min = 0.0} : f32[2, 4, 3, 4]
  %4 = onnx.Constant() {value = dense<f32[], [6.0]>} : f32[]
  %5 = onnx.Div(%3, %4) : f32[2, 4, 3, 4]
  onnx.Output(%5) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "raise-softmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[INPUT]]) {axis = 0} : f32[6]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {rewrite = "raise-softmax", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.Exp(%0) : f32[6]
  %2 = onnx.ReduceSum(%1) {axes = [0]} : f32[1]
  %3 = onnx.Div(%1, %2) : f32[6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-softmax", case = "stays: there is no ReduceSum before it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[EXP]], %[[INPUT_2]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "raise-softmax", case = "stays: there is no ReduceSum before it"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.Exp(%0) : f32[6]
  %3 = onnx.Div(%2, %1) : f32[6]
  onnx.Output(%3) {name = "y"}
}
