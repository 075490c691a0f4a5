// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "prelu-as-leaky-relu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8, 2, 2]
// CHECK-NEXT:  %[[LEAKY_RELU:.*]] = onnx.LeakyRelu(%[[INPUT]]) {alpha = -0.9670462608337402} : f32[8, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[LEAKY_RELU]]) {name = "y"}
builtin.module attributes {rewrite = "prelu-as-leaky-relu", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[8, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[1], [-0.96704626]>} : f32[1]
  %2 = onnx.PRelu(%0, %1) : f32[8, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "prelu-as-leaky-relu", case = "stays: an operand of the PRelu is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8, 2, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[P_RELU:.*]] = onnx.PRelu(%[[INPUT]], %[[INPUT_2]]) : f32[8, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[P_RELU]]) {name = "y"}
builtin.module attributes {rewrite = "prelu-as-leaky-relu", case = "stays: an operand of the PRelu is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[8, 2, 2]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.PRelu(%0, %1) : f32[8, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "prelu-from-parts", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[8, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [-0.9670{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[8, 2, 2]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[INPUT]]) {max = 0, min = -inf} : f32[8, 2, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP_2]], %[[C]]) : f32[8, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[MUL]]) : f32[8, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "prelu-from-parts", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[8, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[1], [-0.96704626]>} : f32[1]
  %2 = onnx.PRelu(%0, %1) : f32[8, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "leaky-relu-from-parts", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[6, 2]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[INPUT]]) {max = 0, min = -inf} : f32[6, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP_2]], %[[C]]) : f32[6, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[MUL]]) : f32[6, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "leaky-relu-from-parts", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 2]
  %1 = onnx.LeakyRelu(%0) {alpha = -1.0} : f32[6, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "elu-with-unit-alpha", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[INPUT]]) {max = 0, min = -inf} : f32[3, 4, 5]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[CLIP_2]]) {alpha = 1.0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ELU]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[MUL]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "elu-with-unit-alpha", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Elu(%0) {alpha = 2.0} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "elu-with-unit-alpha", case = "stays: the Elu has alpha = 1.0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[INPUT]]) {alpha = 1.0} : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[ELU]]) {name = "y"}
builtin.module attributes {rewrite = "elu-with-unit-alpha", case = "stays: the Elu has alpha = 1.0"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Elu(%0) {alpha = 1.0} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "elu-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[INPUT]]) {max = 0, min = -inf} : f32[3, 4, 5]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[CLIP_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[EXP]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[C_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[MUL]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "elu-from-exp", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Elu(%0) {alpha = 1.0} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "selu-from-elu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[INPUT]]) {alpha = 2.0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ELU]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "selu-from-elu", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Selu(%0) {alpha = 2.0, gamma = 3.0} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "celu-from-elu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[INPUT]]) {max = 0, min = -inf} : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP_2]], %[[C]]) : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[MUL]]) {alpha = 1.0} : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[ELU]], %[[C_2]]) : f32[1, 3, 2, 8]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[MUL_2]]) : f32[1, 3, 2, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "celu-from-elu", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 8]
  %1 = onnx.Celu(%0) {alpha = 1.0} : f32[1, 3, 2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "thresholded-relu-from-mask", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 1.0} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[INPUT]], %[[C]]) : bool[3, 4, 5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[GREATER]]) {to = element<f32>} : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[RETYPE]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "thresholded-relu-from-mask", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.ThresholdedRelu(%0) {alpha = 1.0} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "shrink-from-mask", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGN]], %[[C]]) : f32[5]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MUL]]) : f32[5]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.5]>} : f32[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[ABS]], %[[C_2]]) : bool[5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[GREATER]]) {to = element<f32>} : f32[5]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SUB]], %[[RETYPE]]) : f32[5]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "shrink-from-mask", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[5]
  %1 = onnx.Shrink(%0) {bias = 0.0, lambd = 1.5} : f32[5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "hard-sigmoid-as-clip", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.1666{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[1, 6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_2]]) : f32[1, 6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ADD]]) {max = 1, min = 0} : f32[1, 6]
// CHECK-NEXT:  onnx.Output(%[[CLIP]]) {name = "y"}
builtin.module attributes {rewrite = "hard-sigmoid-as-clip", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1 = onnx.HardSigmoid(%0) {alpha = 0.1666666716337204, beta = 1.0} : f32[1, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "hard-swish-from-hard-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 5]
// CHECK-NEXT:  %[[HARD_SIGMOID:.*]] = onnx.HardSigmoid(%[[INPUT]]) {alpha = 0.16666666666666666, beta = 0.5} : f32[1, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[HARD_SIGMOID]]) : f32[1, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "hard-swish-from-hard-sigmoid", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 5]
  %1 = onnx.HardSwish(%0) : f32[1, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "swish-from-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[SIGMOID]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "swish-from-sigmoid", case = "fires", declines = "never", opset = "24"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Swish(%0) {alpha = 1.0} : f32[3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "mish-from-softplus", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 5]
// CHECK-NEXT:  %[[SOFTPLUS:.*]] = onnx.Softplus(%[[INPUT]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[SOFTPLUS]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[TANH]]) : f32[1, 8, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "mish-from-softplus", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 5]
  %1 = onnx.Mish(%0) : f32[1, 8, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "mish-from-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 5]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[NEG]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[SIGMOID_2:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[SIGMOID_2]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SIGMOID]], %[[C]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[ADD]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[SIGMOID]], %[[SIGMOID]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL_3]], %[[C_2]]) : f32[1, 8, 5]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MUL_2]], %[[ADD_2]]) : f32[1, 8, 5]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "mish-from-sigmoid", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 5]
  %1 = onnx.Mish(%0) : f32[1, 8, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "softplus-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = inf, min = 0} : f32[2, 2, 2]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 2, 2]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[ABS]]) : f32[2, 2, 2]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[NEG]]) : f32[2, 2, 2]
// CHECK-NEXT:  %[[LOG1P:.*]] = onnx.Log1p(%[[EXP]]) : f32[2, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[LOG1P]]) : f32[2, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "softplus-from-exp", case = "fires", declines = "never", opset = "29", oracle = "reference"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 2]
  %1 = onnx.Softplus(%0) : f32[2, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "softsign-from-abs", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[1, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[C]]) : f32[1, 6]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[ADD]]) : f32[1, 6]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "softsign-from-abs", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1 = onnx.Softsign(%0) : f32[1, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gelu-from-definition", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.7071{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[MUL]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[ERF]], %[[C_2]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[C_3]]) : f32[3, 4, 5]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[INPUT]], %[[ADD]]) : f32[3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL_3]]) {name = "y"}
builtin.module attributes {rewrite = "gelu-from-definition", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5]
  %1 = onnx.Gelu(%0) {approximate = "none"} : f32[3, 4, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sigmoid-from-tanh", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 8]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[MUL]]) : f32[2, 8]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[TANH]], %[[C_2]]) : f32[2, 8]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[C_3]]) : f32[2, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "sigmoid-from-tanh", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 8]
  %1 = onnx.Sigmoid(%0) : f32[2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sigmoid-from-exp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 8]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 8]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[NEG]]) : f32[2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[EXP]], %[[C]]) : f32[2, 8]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C_2]], %[[ADD]]) : f32[2, 8]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "sigmoid-from-exp", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 8]
  %1 = onnx.Sigmoid(%0) : f32[2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tanh-from-sigmoid", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[MUL]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SIGMOID]], %[[C_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[MUL_2]], %[[C_3]]) : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "tanh-from-sigmoid", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Tanh(%0) : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tanh-within-bounds", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[12]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 20.0, min = -inf} : f32[12]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[CLIP]]) : f32[12]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "tanh-within-bounds", case = "fires", floats = "-60 to 60"} {
  %0 = onnx.Input() {name = "x"} : f32[12]
  %1 = onnx.Tanh(%0) : f32[12]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tanh-within-bounds", case = "stays: it is bounded"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[12]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[12]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[SIGMOID]]) : f32[12]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "tanh-within-bounds", case = "stays: it is bounded"} {
  %0 = onnx.Input() {name = "x"} : f32[12]
  %1 = onnx.Sigmoid(%0) : f32[12]
  %2 = onnx.Tanh(%1) : f32[12]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tanh-by-series-near-zero", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 0.03125, min = -0.03125} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[MUL]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[CLIP]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[SIGMOID_2:.*]] = onnx.Sigmoid(%[[MUL_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[SIGMOID]], %[[SIGMOID_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[SUB]], %[[C_3]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[CLIP]], %[[CLIP]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [-0.3333{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL_5:.*]] = onnx.Mul(%[[MUL_4]], %[[C_4]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_5]], %[[C_5]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_6:.*]] = onnx.Mul(%[[CLIP]], %[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL_6]], %[[MUL_3]]) : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[ADD_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "tanh-by-series-near-zero", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Tanh(%0) : f32[2, 3]
  %2 = onnx.Div(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tanh-by-series-near-zero", case = "stays: it is the dividend"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[TANH]], %[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "tanh-by-series-near-zero", case = "stays: it is the dividend"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Tanh(%0) : f32[2, 3]
  %2 = onnx.Div(%1, %0) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}
