// RUN: onnxc-opt %s --split-input-file -p canonicalize | filecheck %s

// CHECK-LABEL: pass = "canonicalize", case = "fires: constants fold"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3], [2.0, 4.0, 6.0]>} : f32[3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "fires: constants fold"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Constant() {value = dense<f32[3], [1.0, 2.0, 3.0]>} : f32[3]
  %b = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %c = onnx.Mul(%a, %b) : f32[3]
  %y = onnx.Add(%x, %c) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "fires: arithmetic on named dimensions folds"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 3]
// CHECK-NEXT:  %[[DIMS:.*]] = onnx.Dims() {values = [dim<2*batch>, 6]} : i64[2]
// CHECK-NEXT:  onnx.Output(%[[DIMS]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "fires: arithmetic on named dimensions folds"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 3]
  %shape = onnx.Shape(%x) : i64[2]
  %two = onnx.Constant() {value = dense<i64[], [2]>} : i64[]
  %y = onnx.Mul(%shape, %two) : i64[2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "fires: a constant If becomes its branch"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "fires: a constant If becomes its branch"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<bool[], [1]>} : bool[]
  %y = onnx.If(%c) ({
    %a = onnx.Relu(%x) : f32[2, 3]
    onnx.Output(%a)
  }, {
    %b = onnx.Neg(%x) : f32[2, 3]
    onnx.Output(%b)
  }) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "fires: twins merge"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[EXP]], %[[EXP]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "fires: twins merge"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Exp(%x) : f32[2, 3]
  %b = onnx.Exp(%x) : f32[2, 3]
  %y = onnx.Max(%a, %b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "fires: dead code goes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "fires: dead code goes"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Exp(%x) : f32[2, 3]
  %b = onnx.Neg(%a) : f32[2, 3]
  %y = onnx.Relu(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "stays: 0.0 and -0.0 are no twins"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [-0.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[DIV_2:.*]] = onnx.Div(%[[INPUT]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "a"}
// CHECK-NEXT:  onnx.Output(%[[DIV_2]]) {name = "b"}
builtin.module attributes {pass = "canonicalize", case = "stays: 0.0 and -0.0 are no twins"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %zero = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %minus_zero = onnx.Constant() {value = dense<f32[], [-0.0]>} : f32[]
  %a = onnx.Div(%x, %zero) : f32[2, 3]
  %b = onnx.Div(%x, %minus_zero) : f32[2, 3]
  onnx.Output(%a) {name = "a"}
  onnx.Output(%b) {name = "b"}
}

// -----

// CHECK-LABEL: pass = "canonicalize", case = "stays: random draws are no twins"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RANDOM_NORMAL_LIKE:.*]] = onnx.RandomNormalLike(%[[INPUT]]) {mean = 0.0, scale = 1.0} : f32[2, 3]
// CHECK-NEXT:  %[[RANDOM_NORMAL_LIKE_2:.*]] = onnx.RandomNormalLike(%[[INPUT]]) {mean = 0.0, scale = 1.0} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RANDOM_NORMAL_LIKE]], %[[RANDOM_NORMAL_LIKE_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {pass = "canonicalize", case = "stays: random draws are no twins"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.RandomNormalLike(%x) : f32[2, 3]
  %b = onnx.RandomNormalLike(%x) : f32[2, 3]
  %y = onnx.Sub(%a, %b) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
