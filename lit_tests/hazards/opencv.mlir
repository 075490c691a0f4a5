// RUN: onnxc-opt %s --split-input-file --target opencv-dnn -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "affine-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [1.0, 2.0, 3.0, 4.0]>} : f32[4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "affine-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[4], [1.0, 2.0, 3.0, 4.0]>} : f32[4]
  %y = onnx.Mul(%a, %c) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "affine-fusion", case = "stays: the factor is computed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CONV]], %[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "affine-fusion", case = "stays: the factor is computed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %y = onnx.Mul(%a, %x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-activation-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TANH]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[RESHAPE]], %[[C]], %[[C]], %[[C]], %[[C]]) {epsilon = 0.125} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "channel-activation-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Tanh(%x) : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
  %y = onnx.BatchNormalization(%a, %c, %c, %c, %c) {epsilon = 0.125} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "channel-activation-fusion", case = "stays: after a Conv"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[CONV]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.125} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "channel-activation-fusion", case = "stays: after a Conv"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
  %y = onnx.BatchNormalization(%a, %c, %c, %c, %c) {epsilon = 0.125} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "activation-after-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {hazard = "activation-after-matmul", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Input() {name = "w"} : f32[3, 3]
  %a = onnx.MatMul(%x, %w) : f32[2, 3]
  %y = onnx.Relu(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "activation-after-matmul", case = "stays: Softmax in place of Relu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[MAT_MUL]]) {axis = 1} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {hazard = "activation-after-matmul", case = "stays: Softmax in place of Relu"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Input() {name = "w"} : f32[3, 3]
  %a = onnx.MatMul(%x, %w) : f32[2, 3]
  %y = onnx.Softmax(%a) {axis = 1} : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softplus", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[EXP]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ADD]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[LOG]]) {name = "y"}
builtin.module attributes {hazard = "false-softplus", case = "fires", floats = "0.1 to 4"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Exp(%x) : f32[2, 3]
  %b = onnx.Add(%a, %z) : f32[2, 3]
  %y = onnx.Log(%b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softplus", case = "stays: Abs in place of Exp"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[LOG]]) {name = "y"}
builtin.module attributes {hazard = "false-softplus", case = "stays: Abs in place of Exp"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Abs(%x) : f32[2, 3]
  %b = onnx.Add(%a, %z) : f32[2, 3]
  %y = onnx.Log(%b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[EXP]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[RESHAPE]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {hazard = "false-softmax", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Exp(%x) : f32[2, 3]
  %y = onnx.ReduceSum(%a) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-softmax", case = "stays: Abs in place of Exp"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[ABS]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {hazard = "false-softmax", case = "stays: Abs in place of Exp"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Abs(%x) : f32[2, 3]
  %y = onnx.ReduceSum(%a) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-hardswish", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[HARD_SIGMOID:.*]] = onnx.HardSigmoid(%[[INPUT]]) {alpha = 0.25, beta = 0.5} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[HARD_SIGMOID]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-hardswish", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.HardSigmoid(%x) {alpha = 0.25, beta = 0.5} : f32[2, 3]
  %y = onnx.Mul(%z, %a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-hardswish", case = "stays: Tanh in place of HardSigmoid"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %[[TANH]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-hardswish", case = "stays: Tanh in place of HardSigmoid"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Tanh(%x) : f32[2, 3]
  %y = onnx.Mul(%z, %a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-celu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[DIV]]) {alpha = 1.0} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ELU]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-celu", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Div(%x, %z) : f32[2, 3]
  %b = onnx.Elu(%a) {alpha = 1.0} : f32[2, 3]
  %y = onnx.Mul(%b, %z) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-celu", case = "stays: Sub in place of Div"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ELU:.*]] = onnx.Elu(%[[SUB]]) {alpha = 1.0} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ELU]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-celu", case = "stays: Sub in place of Div"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Sub(%x, %z) : f32[2, 3]
  %b = onnx.Elu(%a) {alpha = 1.0} : f32[2, 3]
  %y = onnx.Mul(%b, %z) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-gelu", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[DIV]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ERF]]) {name = "y"}
builtin.module attributes {hazard = "false-gelu", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Div(%x, %z) : f32[2, 3]
  %y = onnx.Erf(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-gelu", case = "stays: Sub in place of Div"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ERF:.*]] = onnx.Erf(%[[SUB]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ERF]]) {name = "y"}
builtin.module attributes {hazard = "false-gelu", case = "stays: Sub in place of Div"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Sub(%x, %z) : f32[2, 3]
  %y = onnx.Erf(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-geluapproximation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[MUL_2]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_3]], %[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[ADD]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL_4]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {hazard = "false-geluapproximation", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Mul(%x, %z) : f32[2, 3]
  %b = onnx.Mul(%a, %z) : f32[2, 3]
  %c = onnx.Mul(%b, %z) : f32[2, 3]
  %d = onnx.Add(%c, %x) : f32[2, 3]
  %e = onnx.Mul(%d, %z) : f32[2, 3]
  %y = onnx.Tanh(%e) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-geluapproximation", case = "stays: Sub in place of Mul"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[ADD]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[MUL_3]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {hazard = "false-geluapproximation", case = "stays: Sub in place of Mul"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Sub(%x, %z) : f32[2, 3]
  %b = onnx.Mul(%a, %z) : f32[2, 3]
  %c = onnx.Mul(%b, %z) : f32[2, 3]
  %d = onnx.Add(%c, %x) : f32[2, 3]
  %e = onnx.Mul(%d, %z) : f32[2, 3]
  %y = onnx.Tanh(%e) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-layernorm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[SUB]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[POW]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[RESHAPE]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {hazard = "false-layernorm", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Sub(%x, %z) : f32[2, 3]
  %n = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %b = onnx.Pow(%a, %n) : f32[2, 3]
  %y = onnx.ReduceMean(%b) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-layernorm", case = "stays: Add in place of Sub"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[ADD]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[POW]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MEAN]]) {name = "y"}
builtin.module attributes {hazard = "false-layernorm", case = "stays: Add in place of Sub"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Add(%x, %z) : f32[2, 3]
  %n = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %b = onnx.Pow(%a, %n) : f32[2, 3]
  %y = onnx.ReduceMean(%b) {axes = [1]} : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-normalize", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[REDUCE_SUM]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAX]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SQRT]]) {name = "y"}
builtin.module attributes {hazard = "false-normalize", case = "fires", floats = "0.1 to 4"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.ReduceSum(%x) {axes = [1]} : f32[2, 1]
  %b = onnx.Max(%a, %z) : f32[2, 3]
  %y = onnx.Sqrt(%b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-normalize", case = "stays: ReduceMax in place of ReduceSum"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[REDUCE_MAX]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[MAX]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SQRT]]) {name = "y"}
builtin.module attributes {hazard = "false-normalize", case = "stays: ReduceMax in place of ReduceSum"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.ReduceMax(%x) {axes = [1]} : f32[2, 1]
  %b = onnx.Max(%a, %z) : f32[2, 3]
  %y = onnx.Sqrt(%b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-swish", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[2, 3]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SIGMOID]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[RESHAPE]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-swish", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %z = onnx.Input() {name = "z"} : f32[2, 3]
  %a = onnx.Sigmoid(%z) : f32[2, 3]
  %y = onnx.Mul(%x, %a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-swish", case = "stays: it is Swish"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[SIGMOID]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {hazard = "false-swish", case = "stays: it is Swish"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Sigmoid(%x) : f32[2, 3]
  %y = onnx.Mul(%x, %a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
