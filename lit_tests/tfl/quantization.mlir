// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "integer-layer-between-quantizers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 2, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.0, 0.25, 0.5, 0.75]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[DEQUANTIZE_LINEAR]], %[[C_3]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR_2:.*]] = onnx.QuantizeLinear(%[[CONV]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 2, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[QUANTIZE_LINEAR_2]]) {name = "y"}
builtin.module attributes {rewrite = "integer-layer-between-quantizers", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, 2]
  %1 = onnx.Constant() {value = dense<i8[2, 2, 1, 1], [0, 1, 2, 3]>} : i8[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<i8[], [0]>} : i8[]
  %3 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %4 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %5 = onnx.QuantizeLinear(%0, %3, %4) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 2, 2, 2]
  %6 = onnx.QLinearConv(%5, %3, %4, %1, %3, %2, %3, %4) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : i8[1, 2, 2, 2]
  onnx.Output(%6) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-layer-between-quantizers", case = "stays: it reads an integer input"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[1, 2, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i8[2, 2, 1, 1], [0, 1, 2, 3]>} : i8[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [0]>} : i8[]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[Q_LINEAR_CONV:.*]] = onnx.QLinearConv(%[[INPUT]], %[[C_3]], %[[C_4]], %[[C]], %[[C_3]], %[[C_2]], %[[C_3]], %[[C_4]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : i8[1, 2, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[Q_LINEAR_CONV]]) {name = "y"}
builtin.module attributes {rewrite = "integer-layer-between-quantizers", case = "stays: it reads an integer input"} {
  %0 = onnx.Input() {name = "x"} : i8[1, 2, 2, 2]
  %1 = onnx.Constant() {value = dense<i8[2, 2, 1, 1], [0, 1, 2, 3]>} : i8[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<i8[], [0]>} : i8[]
  %3 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %4 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %5 = onnx.QLinearConv(%0, %3, %4, %1, %3, %2, %3, %4) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : i8[1, 2, 2, 2]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dequantize-before-a-move", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[DEQUANTIZE_LINEAR]]) {perm = [1, 0]} : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "dequantize-before-a-move", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
  %4 = onnx.Transpose(%3) {perm = [1, 0]} : i8[3, 2]
  %5 = onnx.DequantizeLinear(%4, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[3, 2]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dequantize-before-a-move", case = "stays: it is after arithmetic"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[QUANTIZE_LINEAR]]) : i8[2, 3]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[NEG]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DEQUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "dequantize-before-a-move", case = "stays: it is after arithmetic"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[2, 3]
  %4 = onnx.Neg(%3) : i8[2, 3]
  %5 = onnx.DequantizeLinear(%4, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[2, 3]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-channels-last", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 2, 3, 4]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[DEQUANTIZE_LINEAR]]) {perm = [0, 3, 1, 2]} : f32[1, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-channels-last", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.Transpose(%0) {perm = [0, 3, 1, 2]} : f32[1, 4, 2, 3]
  %4 = onnx.QuantizeLinear(%3, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 4, 2, 3]
  %5 = onnx.DequantizeLinear(%4, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 4, 2, 3]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "quantize-channels-last", case = "stays: another order"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1, 3]} : f32[1, 3, 2, 4]
// CHECK-NEXT:  %[[QUANTIZE_LINEAR:.*]] = onnx.QuantizeLinear(%[[TRANSPOSE]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 3, 2, 4]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[QUANTIZE_LINEAR]], %[[C]], %[[C_2]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 3, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[DEQUANTIZE_LINEAR]]) {name = "y"}
builtin.module attributes {rewrite = "quantize-channels-last", case = "stays: another order"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %2 = onnx.Constant() {value = dense<i8[], [3]>} : i8[]
  %3 = onnx.Transpose(%0) {perm = [0, 2, 1, 3]} : f32[1, 3, 2, 4]
  %4 = onnx.QuantizeLinear(%3, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : i8[1, 3, 2, 4]
  %5 = onnx.DequantizeLinear(%4, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 3, 2, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "read-dequantized-channels-last", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[1, 4, 5, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "k"} : f32[1, 3, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[INPUT]], %[[C]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1, 3]} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[DEQUANTIZE_LINEAR]], %[[RESHAPE]]) : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[MUL]]) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "read-dequantized-channels-last", case = "fires"} {
  %x = onnx.Input() {name = "x"} : i8[1, 4, 5, 3]
  %k = onnx.Input() {name = "k"} : f32[1, 3, 1, 1]
  %s = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %d = onnx.DequantizeLinear(%x, %s) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 4, 5, 3]
  %t = onnx.Transpose(%d) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
  %y = onnx.Mul(%t, %k) : f32[1, 3, 4, 5]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "read-dequantized-channels-last", case = "stays: the other operand would need a Transpose"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i8[1, 4, 5, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "k"} : f32[1, 3, 4, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[DEQUANTIZE_LINEAR:.*]] = onnx.DequantizeLinear(%[[INPUT]], %[[C]]) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[DEQUANTIZE_LINEAR]]) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[TRANSPOSE]], %[[INPUT_2]]) : f32[1, 3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "read-dequantized-channels-last", case = "stays: the other operand would need a Transpose"} {
  %x = onnx.Input() {name = "x"} : i8[1, 4, 5, 3]
  %k = onnx.Input() {name = "k"} : f32[1, 3, 4, 5]
  %s = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %d = onnx.DequantizeLinear(%x, %s) {axis = 1, block_size = 0, output_dtype = 0} : f32[1, 4, 5, 3]
  %t = onnx.Transpose(%d) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
  %y = onnx.Mul(%t, %k) : f32[1, 3, 4, 5]
  onnx.Output(%y) {name = "y"}
}
