// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "image-op-between-transposes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 6, 1]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 3, 1]} : f32[2, 6, 1, 2]
// CHECK-NEXT:  %[[TO_CHANNELS_FIRST:.*]] = tf.ToChannelsFirst(%[[TRANSPOSE]]) : f32[2, 2, 6, 1]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[TO_CHANNELS_FIRST]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [3, 3]} : f32[2, 2, 2, 1]
// CHECK-NEXT:  %[[TO_CHANNELS_LAST:.*]] = tf.ToChannelsLast(%[[MAX_POOL]]) : f32[2, 2, 1, 2]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TO_CHANNELS_LAST]]) {perm = [0, 3, 1, 2]} : f32[2, 2, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "image-op-between-transposes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 6, 1]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [3, 3]} : f32[2, 2, 2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "image-op-between-transposes", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 1, 2]
// CHECK-NEXT:  %[[TO_CHANNELS_FIRST:.*]] = tf.ToChannelsFirst(%[[INPUT]]) : f32[2, 2, 6, 1]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[TO_CHANNELS_FIRST]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [3, 3]} : f32[2, 2, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "image-op-between-transposes", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 1, 2]
  %1 = tf.ToChannelsFirst(%0) : f32[2, 2, 6, 1]
  %2 = onnx.MaxPool(%1) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [3, 3]} : f32[2, 2, 2, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "activation-before-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RELU]]) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "activation-before-transpose", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 5, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
  %2 = onnx.Relu(%1) : f32[1, 3, 4, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "activation-before-transpose", case = "stays: the Transpose has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 5, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[TRANSPOSE]]) : f32[1, 3, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y1"}
builtin.module attributes {rewrite = "activation-before-transpose", case = "stays: the Transpose has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 5, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 3, 1, 2]} : f32[1, 3, 4, 5]
  %2 = onnx.Relu(%1) : f32[1, 3, 4, 5]
  onnx.Output(%2) {name = "y0"}
  onnx.Output(%1) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "dense-layer-on-channels-last", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 5, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 60]} : f32[2, 60]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[60, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "dense-layer-on-channels-last", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 5, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 3, 1, 2]} : f32[2, 3, 4, 5]
  %2 = onnx.Reshape(%1) {shape = [2, 60]} : f32[2, 60]
  %3 = onnx.Constant() {value = blob<f32[60, 2], "zczMPc3MTL5mZma/ZmamvzMzsz9mZqY/AAAAPzMzs7/NzEw/zcxMPzMzE8DNzMw9mpmZPs3MjL9mZma/zcxMv83MzD1mZmY/zcyMP5qZmb+amRk/AAAAvwAAAL8AAAC/zczMPQAAgL+amZk+zcxMP5qZmT+amRk/Zmamv83MzD7NzMw+zczMvZqZGT/NzEy+mpmZvgAAgD+amZk+Zmamv2ZmZj8AAAA/AAAAQJqZmb5mZuY/mplZwM3MjD8AAMA/zczMPc3MzL0AAIC/ZmZmv83MjL/NzMy9MzPzv83MTL9mZua/mpmZvjMzMz8AAIC/mpmZvgAAgD/NzIw/zczMvZqZmb6amRk/zczMPZqZGT8AAAC/AACAv2ZmZr8zMzO/mpmZPgAAAD8zM7M/zczMPQAAAL/NzMy9AAAAv83MjL8zMzM/zcwMwJqZ2b+amZm/zcxMPjMzM79mZqY/zczMvc3MzD6amZm+zczMvWZmpr/NzEw+MzMzv2Zmpr8AAIA/zczMP83MzL2amZk/mpkZP83MDECamZm/ZmamP2ZmZj/NzMw9mpkZv2ZmZr9mZgbAAADAv2Zmpj+amRm/mpkZP2ZmBkDNzEw/AADAP2ZmZr+amZk/ZmZmv2ZmRsAAAIC/">} : f32[60, 2]
  %4 = onnx.MatMul(%2, %3) : f32[2, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dense-layer-on-channels-last", case = "stays: the Reshape has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 5, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 3, 1, 2]} : f32[2, 3, 4, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [2, 60]} : f32[2, 60]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[60, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y1"}
builtin.module attributes {rewrite = "dense-layer-on-channels-last", case = "stays: the Reshape has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 5, 3]
  %1 = onnx.Transpose(%0) {perm = [0, 3, 1, 2]} : f32[2, 3, 4, 5]
  %2 = onnx.Reshape(%1) {shape = [2, 60]} : f32[2, 60]
  %3 = onnx.Constant() {value = blob<f32[60, 2], "zczMPc3MTL5mZma/ZmamvzMzsz9mZqY/AAAAPzMzs7/NzEw/zcxMPzMzE8DNzMw9mpmZPs3MjL9mZma/zcxMv83MzD1mZmY/zcyMP5qZmb+amRk/AAAAvwAAAL8AAAC/zczMPQAAgL+amZk+zcxMP5qZmT+amRk/Zmamv83MzD7NzMw+zczMvZqZGT/NzEy+mpmZvgAAgD+amZk+Zmamv2ZmZj8AAAA/AAAAQJqZmb5mZuY/mplZwM3MjD8AAMA/zczMPc3MzL0AAIC/ZmZmv83MjL/NzMy9MzPzv83MTL9mZua/mpmZvjMzMz8AAIC/mpmZvgAAgD/NzIw/zczMvZqZmb6amRk/zczMPZqZGT8AAAC/AACAv2ZmZr8zMzO/mpmZPgAAAD8zM7M/zczMPQAAAL/NzMy9AAAAv83MjL8zMzM/zcwMwJqZ2b+amZm/zcxMPjMzM79mZqY/zczMvc3MzD6amZm+zczMvWZmpr/NzEw+MzMzv2Zmpr8AAIA/zczMP83MzL2amZk/mpkZP83MDECamZm/ZmamP2ZmZj/NzMw9mpkZv2ZmZr9mZgbAAADAv2Zmpj+amRm/mpkZP2ZmBkDNzEw/AADAP2ZmZr+amZk/ZmZmv2ZmRsAAAIC/">} : f32[60, 2]
  %4 = onnx.MatMul(%2, %3) : f32[2, 2]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}
