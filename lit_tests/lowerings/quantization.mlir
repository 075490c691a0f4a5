// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "quantize-by-rounding", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[7]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[7]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [9.0]>} : f32[]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[DIV]]) {max = 246.0, min = -9.0} : f32[7]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[CLIP]]) : f32[7]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ROUND]], %[[C_2]]) : f32[7]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD]]) {to = element<u8>} : u8[7]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-by-rounding", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[7]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [9]>} : u8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : u8[7]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-by-rounding", case = "stays: it rounds to a float"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<float8_e4m3fn[], [0.0]>} : float8_e4m3fn[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : float8_e4m3fn[2, 3]
// CHECK-NEXT:  onnx.Output(%[[QUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-by-rounding", case = "stays: it rounds to a float"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %scale = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %zero = onnx.Constant() {value = dense<float8_e4m3fn[], [0.0]>} : float8_e4m3fn[]
  %y = onnx.QuantizeLinear(%x, %scale, %zero) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : float8_e4m3fn[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dequantize-by-scaling", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [120.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[5]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C]]) : f32[5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[C_2]]) : f32[5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "dequantize-by-scaling", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : u8[5]
  %1 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.DequantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[5]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dequantize-by-scaling", case = "stays: its blocks lie along a free size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[1, n]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2], [0.05, 0.1]>} : f32[1, 2]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[INPUT]], %[[C]]) {axis = 1, block_size = 4, output_dtype = 0} : f32[1, n]
// CHECK-NEXT:  onnx.Output(%[[DEQUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "dequantize-by-scaling", case = "stays: its blocks lie along a free size"} {
  %0 = onnx.Input() {name = "x"} : u8[1, n]
  %1 = onnx.Constant() {value = dense<f32[1, 2], [0.05, 0.1]>} : f32[1, 2]
  %2 = onnx.DequantizeLinear(%0, %1) {axis = 1, block_size = 4, output_dtype = 0} : f32[1, n]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dynamic-quantize-from-range", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK:       %[[REDUCE_MIN:.*]] = onnx.ReduceMin(%{{.*}}) {axes = [1]} : f32[1, 1]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[REDUCE_MIN]]) : f32[1, 1]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[NEG]]) : f32[1, 1]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%{{.*}}) {axes = [1]} : f32[1, 1]
// CHECK-NEXT:  %[[RELU_2:.*]] = onnx.Relu(%[[REDUCE_MAX]]) : f32[1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RELU_2]], %[[RELU]]) : f32[1, 1]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[ADD]], %{{.*}}) : f32[1, 1]
// CHECK:       %[[EQUAL:.*]] = onnx.Equal(%[[ADD]], %{{.*}}) : bool[1, 1]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[DIV]], %{{.*}}) : f32[1, 1]
// CHECK-NEXT:  %[[DIV_2:.*]] = onnx.Div(%[[RELU]], %[[ADD_2]]) : f32[1, 1]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[DIV_2]]) {max = 255, min = 0} : f32[1, 1]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[CLIP]]) : f32[1, 1]
// CHECK:       %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %{{.*}}, %{{.*}}) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : u8[3, 4]
// CHECK-NEXT:  onnx.Output(%[[QUANTIZE_LINEAR]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "y1"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "y2"}
builtin.module attributes {rewrite = "dynamic-quantize-from-range", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1, %2, %3 = onnx.DynamicQuantizeLinear(%0) : u8[3, 4], f32[], u8[]
  onnx.Output(%1) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
  onnx.Output(%3) {name = "y2"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-integer-on-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [120.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[3, 4]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[SUB]], %[[C_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[MAT_MUL]]) {to = element<i32>} : i32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-integer-on-floats", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 3]
  %1 = onnx.Constant() {value = dense<u8[3, 4], [2, 229, 149, 116, 61, 30, 180, 26, 79, 130, 16, 182]>} : u8[3, 4]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.MatMulInteger(%0, %1, %2) : i32[2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-integer-on-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 4, 3, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [120.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[2, 4, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[SUB]], %[[C_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 1, 1], strides = [1, 1]} : f32[2, 2, 3, 5]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[CONV]]) : f32[2, 2, 3, 5]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[ROUND]]) {to = element<i32>} : i32[2, 2, 3, 5]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "conv-integer-on-floats", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 4, 3, 5]
  %1 = onnx.Constant() {value = dense<u8[2, 4, 2, 2], [178, 44, 102, 228, 117, 61, 155, 222, 136, 1, 122, 202, 244, 174, 168, 100, 69, 52, 190, 201, 148, 163, 6, 246, 105, 28, 210, 9, 238, 82, 58, 87]>} : u8[2, 4, 2, 2]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.ConvInteger(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 1, 1], strides = [1, 1]} : i32[2, 2, 3, 5]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "qlinear-on-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [120.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[3, 4]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[SUB]], %[[C_3]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [0.0035{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAT_MUL]], %[[C_4]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[MUL]], %[[C_5]], %[[C]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : u8[2, 4]
// CHECK-NEXT:  onnx.Output(%[[QUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "qlinear-on-floats", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.Constant() {value = dense<u8[3, 4], [2, 229, 149, 116, 61, 30, 180, 26, 79, 130, 16, 182]>} : u8[3, 4]
  %4 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %5 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %6 = onnx.Constant() {value = dense<f32[], [0.7]>} : f32[]
  %7 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %8 = onnx.QLinearMatMul(%0, %1, %2, %3, %4, %5, %6, %7) : u8[2, 4]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "qlinear-on-floats", case = "stays: it rounds to an 8-bit float"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "zero"} : float8_e4m3fn[]
// CHECK-NEXT:  %[[Q_LINEAR_MAT_MUL:.*]] = onnx.QLinearMatMul(%[[INPUT]], %[[C]], %[[C_2]], %[[INPUT]], %[[C]], %[[C_2]], %[[C]], %[[INPUT_2]]) : float8_e4m3fn[2, 2]
// CHECK-NEXT:  onnx.Output(%[[Q_LINEAR_MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "qlinear-on-floats", case = "stays: it rounds to an 8-bit float"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 2]
  %1 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.Input() {name = "zero"} : float8_e4m3fn[]
  %4 = onnx.QLinearMatMul(%0, %1, %2, %0, %1, %2, %1, %3) : float8_e4m3fn[2, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-levels-as-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[1, 1, 2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[RETYPE]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 1, 4, 6]} : f32[1, 1, 4, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0000{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESIZE]], %[[C]]) : f32[1, 1, 4, 6]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[MUL]]) {to = element<i8>} : i8[1, 1, 4, 6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[CAST]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 1, 4, 6]
// CHECK-NEXT:  onnx.Output(%[[DEQUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "resize-levels-as-floats", case = "fires"} {
  %x = onnx.Input() {name = "x"} : i8[1, 1, 2, 3]
  %r = onnx.Resize(%x) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 1, 4, 6]} : i8[1, 1, 4, 6]
  %s = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %y = onnx.DequantizeLinear(%r, %s) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 1, 4, 6]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "resize-levels-as-floats", case = "stays: its integers must be exact"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[1, 1, 2, 3]
// CHECK-NEXT:  %[[RESIZE:.*]] = onnx.Resize(%[[INPUT]]) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 1, 4, 6]} : i8[1, 1, 4, 6]
// CHECK-NEXT:  onnx.Output(%[[RESIZE]]) {name = "y"}
builtin.module attributes {rewrite = "resize-levels-as-floats", case = "stays: its integers must be exact"} {
  %x = onnx.Input() {name = "x"} : i8[1, 1, 2, 3]
  %r = onnx.Resize(%x) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 1, 4, 6]} : i8[1, 1, 4, 6]
  onnx.Output(%r) {name = "y"}
}
