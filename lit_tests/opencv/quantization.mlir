// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "quantize-and-read-back", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [-4]>} : i8[]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[DIV]]) {max = 124, min = -131} : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[CLIP]], %[[C_3]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C_4]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[DEQUANTIZE_LINEAR]], %[[C_5]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD]]) {to = element<i8>} : i8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-and-read-back", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-and-read-back", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [0]>} : i8[]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[DIV]]) {max = 127, min = -128} : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[CLIP]], %[[C_3]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C_4]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [128.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[DEQUANTIZE_LINEAR]], %[[C_5]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD]]) {to = element<u8>} : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-and-read-back", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [128]>} : u8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : u8[2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-and-read-back", case = "stays: a scale for each column"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3], [0.5, 0.25, 0.1]>} : f32[3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[3], [1, 2, 3]>} : i8[3]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[QUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-and-read-back", case = "stays: a scale for each column"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[3], [0.5, 0.25, 0.1]>} : f32[3]
  %2 = onnx.Constant() {value = dense<i8[3], [1, 2, 3]>} : i8[3]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-by-adding", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[DIV]]) {max = 124.0, min = -131.0} : f32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.2582{{[0-9]*}}e+07]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[C_3]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [1.2582{{[0-9]*}}e+07]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ADD]], %[[C_4]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[SUB]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD_2]]) {to = element<i8>} : i8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-by-adding", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.03]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-scale-into-dequantizer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i8[], [4]>} : i8[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [-0.3]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[INPUT]], %[[C_2]], %[[C]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DEQUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "fold-scale-into-dequantizer", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i8[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [4]>} : i8[]
  %3 = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
  %4 = onnx.DequantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
  %5 = onnx.Mul(%4, %3) : f32[2, 3]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-scale-into-dequantizer", case = "stays: it has a scale of its own"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.7]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [4]>} : i8[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[DEQUANTIZE_LINEAR]], %[[C_3]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "fold-scale-into-dequantizer", case = "stays: it has a scale of its own"} {
  %0 = onnx.Input() {name = "x"} : i8[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.7]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [4]>} : i8[]
  %3 = onnx.Constant() {value = dense<f32[], [0.3]>} : f32[]
  %4 = onnx.DequantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
  %5 = onnx.Mul(%4, %3) : f32[2, 3]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-by-adding", case = "fires: after a sum, by the reciprocal"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 2], [0.0, 0.25, 0.5, 0.75, 1.0, 1.25]>} : f32[3, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAT_MUL]], %[[C_2]]) : f32[2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[MUL]]) {max = 124.0, min = -131.0} : f32[2, 2]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [1.2582{{[0-9]*}}e+07]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[C_4]]) : f32[2, 2]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[], [1.2582{{[0-9]*}}e+07]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ADD]], %[[C_5]]) : f32[2, 2]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[SUB]], %[[C_3]]) : f32[2, 2]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD_2]]) {to = element<i8>} : i8[2, 2]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-by-adding", case = "fires: after a sum, by the reciprocal", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[3, 2], [0.0, 0.25, 0.5, 0.75, 1.0, 1.25]>} : f32[3, 2]
  %2 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %3 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %4 = onnx.MatMul(%0, %1) : f32[2, 2]
  %5 = onnx.QuantizeLinear(%4, %2, %3) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 2]
  onnx.Output(%5) {name = "y"}
}
