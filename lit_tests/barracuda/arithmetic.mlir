// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "integer-division-corrected", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[64]
// CHECK:       %[[ABS:.*]] = onnx.Abs(%{{.*}}) : f32[64]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[ABS]], %{{.*}}) : f32[64]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[64]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %{{.*}}) : f32[64]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ABS]], %[[MUL]]) : f32[64]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[SUB]], %{{.*}}) : bool[64]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[FLOOR]], %{{.*}}) : f32[64]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[SUB]], %{{.*}}) : bool[64]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[ADD]], %{{.*}}) : f32[64]
// CHECK:       %[[SIGN:.*]] = onnx.Sign(%{{.*}}) : f32[64]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SUB_2]], %[[SIGN]]) : f32[64]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[MUL_2]], %{{.*}}) : f32[64]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-division-corrected", case = "fires", integers = "-200 to 200"} {
  %x = onnx.Input() {name = "x"} : i64[64]
  %k = onnx.Constant() {value = dense<i64[], [-41]>} : i64[]
  %y = onnx.Div(%x, %k) : i64[64]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division-corrected", case = "fires: small numbers need only a half added"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[64]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[64]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[C_2]]) : f32[64]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[ADD]], %[[C]]) : f32[64]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[64]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[FLOOR]]) {to = element<u8>} : u8[64]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division-corrected", case = "fires: small numbers need only a half added", integers = "0 to 255"} {
  %x = onnx.Input() {name = "x"} : u8[64]
  %k = onnx.Constant() {value = dense<u8[], [41]>} : u8[]
  %y = onnx.Div(%x, %k) : u8[64]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division-corrected", case = "fires: a power of two has an exact reciprocal"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[64]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[64]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[RETYPE]]) : f32[64]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [8.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[ABS]], %[[C]]) : f32[64]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[64]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[64]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[RETYPE_2]]) : f32[64]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %[[SIGN]]) : f32[64]
// CHECK-NEXT:  %[[RETYPE_3:.*]] = onnx.Retype(%[[MUL]]) {to = element<i64>} : i64[64]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division-corrected", case = "fires: a power of two has an exact reciprocal", integers = "-200 to 200"} {
  %x = onnx.Input() {name = "x"} : i64[64]
  %k = onnx.Constant() {value = dense<i64[], [8]>} : i64[]
  %y = onnx.Div(%x, %k) : i64[64]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division-corrected", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[4]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division-corrected", case = "stays: floats"} {
  %x = onnx.Input() {name = "x"} : f32[4]
  %k = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
  %y = onnx.Div(%x, %k) : f32[4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-remainder-corrected", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[32, 2]
// CHECK:       %[[ABS:.*]] = onnx.Abs(%{{.*}}) : f32[32, 2]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[ABS]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[32, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ABS]], %[[MUL]]) : f32[32, 2]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[SUB]], %{{.*}}) : bool[32, 2]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[FLOOR]], %{{.*}}) : f32[32, 2]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[SUB]], %{{.*}}) : bool[32, 2]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[ADD]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SUB_2]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[ABS]], %[[MUL_2]]) : f32[32, 2]
// CHECK:       %[[SIGN:.*]] = onnx.Sign(%{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[SUB_3]], %[[SIGN]]) : f32[32, 2]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[MUL_3]], %{{.*}}) : f32[32, 2]
// CHECK:       %[[LESS_2:.*]] = onnx.Less(%[[MUL_4]], %{{.*}}) : bool[32, 2]
// CHECK:       %[[MUL_5:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL_3]], %[[MUL_5]]) : f32[32, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-remainder-corrected", case = "fires", integers = "-200 to 200"} {
  %x = onnx.Input() {name = "x"} : i64[32, 2]
  %k = onnx.Constant() {value = dense<i64[2], [41, -7]>} : i64[2]
  %y = onnx.Mod(%x, %k) {fmod = 0} : i64[32, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-remainder-corrected", case = "fires: with the sign of the dividend"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[32, 2]
// CHECK:       %[[ABS:.*]] = onnx.Abs(%{{.*}}) : f32[32, 2]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[ABS]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[DIV]]) : f32[32, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ABS]], %[[MUL]]) : f32[32, 2]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[SUB]], %{{.*}}) : bool[32, 2]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[FLOOR]], %{{.*}}) : f32[32, 2]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[SUB]], %{{.*}}) : bool[32, 2]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[ADD]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SUB_2]], %{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[ABS]], %[[MUL_2]]) : f32[32, 2]
// CHECK:       %[[SIGN:.*]] = onnx.Sign(%{{.*}}) : f32[32, 2]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[SUB_3]], %[[SIGN]]) : f32[32, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-remainder-corrected", case = "fires: with the sign of the dividend", integers = "-200 to 200"} {
  %x = onnx.Input() {name = "x"} : i64[32, 2]
  %k = onnx.Constant() {value = dense<i64[2], [41, -7]>} : i64[2]
  %y = onnx.Mod(%x, %k) {fmod = 1} : i64[32, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-remainder-corrected", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %[[C]]) {fmod = 1} : f32[4]
// CHECK-NEXT:  onnx.Output(%[[MOD]]) {name = "y"}
builtin.module attributes {rewrite = "integer-remainder-corrected", case = "stays: floats"} {
  %x = onnx.Input() {name = "x"} : f32[4]
  %k = onnx.Constant() {value = dense<f32[], [41.0]>} : f32[]
  %y = onnx.Mod(%x, %k) {fmod = 1} : f32[4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power-by-products", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[12]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[12]
// CHECK:       %[[MOD:.*]] = onnx.Mod(%[[INPUT_2]], %{{.*}}) {fmod = 0} : i64[12]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT_2]]) : i64[12]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MOD]], %{{.*}}) : i64[12]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[ABS]], %[[ADD]]) : i64[12]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %{{.*}}) : bool[12]
// CHECK-NEXT:  %[[ABS_2:.*]] = onnx.Abs(%[[INPUT]]) : i64[12]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[ABS_2]], %{{.*}}) : bool[12]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[LESS]], %[[GREATER]]) : bool[12]
// CHECK:       %[[WHERE:.*]] = onnx.Where(%[[AND]], %{{.*}}, %[[INPUT]]) : i64[12]
// CHECK:       %[[GREATER_2:.*]] = onnx.Greater(%[[MIN]], %{{.*}}) : bool[12]
// CHECK:       %[[WHERE_2:.*]] = onnx.Where(%[[GREATER_2]], %[[WHERE]], %{{.*}}) : i64[12]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%{{.*}}, %[[WHERE_2]]) : i64[12]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MIN]], %{{.*}}) : i64[12]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-power-by-products", case = "fires", integers = "0 to 8"} {
  %x = onnx.Input() {name = "x"} : i64[12]
  %w = onnx.Input() {name = "w"} : i64[12]
  %y = onnx.Pow(%x, %w) : i64[12]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power-by-products", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[12]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[12]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[INPUT_2]]) : f32[12]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "integer-power-by-products", case = "stays: floats"} {
  %x = onnx.Input() {name = "x"} : f32[12]
  %w = onnx.Input() {name = "w"} : f32[12]
  %y = onnx.Pow(%x, %w) : f32[12]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fractional-power-of-root", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.6]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[SQRT]], %[[C]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "fractional-power-of-root", case = "fires", floats = "0 to 4"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %k = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
  %y = onnx.Pow(%x, %k) : f32[6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fractional-power-of-root", case = "stays: an exponent is whole"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.3, 3.0]>} : f32[2]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : f32[2]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "fractional-power-of-root", case = "stays: an exponent is whole"} {
  %x = onnx.Input() {name = "x"} : f32[2]
  %k = onnx.Constant() {value = dense<f32[2], [0.3, 3.0]>} : f32[2]
  %y = onnx.Pow(%x, %k) : f32[2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fractional-power-of-root", case = "stays: the base is not negative"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[ABS]], %[[C]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "fractional-power-of-root", case = "stays: the base is not negative"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %a = onnx.Abs(%x) : f32[6]
  %k = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
  %y = onnx.Pow(%a, %k) : f32[6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "leaky-relu-as-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[6]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[INPUT]], %[[MUL]]) : f32[6]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "leaky-relu-as-max", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %y = onnx.LeakyRelu(%x) {alpha = 0.25} : f32[6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "leaky-relu-as-max", case = "stays: the leak is steeper than 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[LEAKY_RELU:.*]] = onnx.LeakyRelu(%[[INPUT]]) {alpha = 1.5} : f32[6]
// CHECK-NEXT:  onnx.Output(%[[LEAKY_RELU]]) {name = "y"}
builtin.module attributes {rewrite = "leaky-relu-as-max", case = "stays: the leak is steeper than 1"} {
  %x = onnx.Input() {name = "x"} : f32[6]
  %y = onnx.LeakyRelu(%x) {alpha = 1.5} : f32[6]
  onnx.Output(%y) {name = "y"}
}
