// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "channel-norm-on-images", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.1, 1.7]>} : f32[2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [1.4, 0.4]>} : f32[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [5, 2, 1, 6]} : f32[5, 2, 1, 6]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C_2]]) {epsilon = 0.0010000000474974513} : f32[5, 2, 1, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [5, 2, 6]} : f32[5, 2, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "channel-norm-on-images", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2, 6]
  %1 = onnx.Constant() {value = dense<f32[2], [0.1, 1.7]>} : f32[2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.4, 0.4]>} : f32[2]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 0.0010000000474974513} : f32[5, 2, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "channel-norm-on-images", case = "stays: it has rank 4"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.0, 1.0]>} : f32[2]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {epsilon = 9.999999747378752e-06} : f32[1, 2, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[INSTANCE_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "channel-norm-on-images", case = "stays: it has rank 4"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[2], [1.0, 1.5]>} : f32[2]
  %2 = onnx.Constant() {value = dense<f32[2], [0.0, 1.0]>} : f32[2]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 9.999999747378752e-06} : f32[1, 2, 1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "batch-norm-as-scale-and-shift", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_2]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "batch-norm-as-scale-and-shift", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [0.1, -0.8, 0.4, 0.4]>} : f32[4]
  %2 = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
  %3 = onnx.BatchNormalization(%0, %1, %1, %1, %2) {epsilon = 9.999999747378752e-06} : f32[2, 4, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "instance-norm-with-batch-in-channels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[10]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[10]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 10, 6]} : f32[1, 10, 6]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C_2]]) {epsilon = 0.0010000000474974513} : f32[1, 10, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [5, 2, 6]} : f32[5, 2, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "instance-norm-with-batch-in-channels", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2, 6]
  %1 = onnx.Constant() {value = dense<f32[2], [0.1, 1.7]>} : f32[2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.4, 0.4]>} : f32[2]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 0.0010000000474974513} : f32[5, 2, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "instance-norm-with-batch-in-channels", case = "stays: its batch is 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [1.0]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {epsilon = 0.0010000000474974513} : f32[1, 1, 1, 8]
// CHECK-NEXT:  onnx.Output(%[[INSTANCE_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "instance-norm-with-batch-in-channels", case = "stays: its batch is 1"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 8]
  %1 = onnx.Constant() {value = dense<f32[1], [1.0]>} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 0.0010000000474974513} : f32[1, 1, 1, 8]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "instance-norm-with-separate-affine", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [1.0, 1.0, 1.0, 1.0]>} : f32[4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [0.0, 0.0, 0.0, 0.0]>} : f32[4]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {epsilon = 9.999999747378752e-06} : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 4, 1, 1]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_3]]) {shape = [1, 4, 1, 1]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INSTANCE_NORMALIZATION]], %[[RESHAPE]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[RESHAPE_2]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "instance-norm-with-separate-affine", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
  %1 = onnx.Input() {name = "w"} : f32[4]
  %2 = onnx.Input() {name = "v"} : f32[4]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 9.999999747378752e-06} : f32[2, 4, 3, 5]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "instance-norm-with-separate-affine", case = "stays: its scale and bias are constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [1.0]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {epsilon = 0.0010000000474974513} : f32[1, 1, 1, 8]
// CHECK-NEXT:  onnx.Output(%[[INSTANCE_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "instance-norm-with-separate-affine", case = "stays: its scale and bias are constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 8]
  %1 = onnx.Constant() {value = dense<f32[1], [1.0]>} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 0.0010000000474974513} : f32[1, 1, 1, 8]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "instance-norm-from-moments", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2, 6]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [2]} : f32[5, 2, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MEAN]]) : f32[5, 2, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 1], [0.1, 1.7]>} : f32[1, 2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 2, 1], [1.4, 0.4]>} : f32[1, 2, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[SUB]]) : f32[5, 2, 6]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[MUL]]) {axes = [2]} : f32[5, 2, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.001]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN_2]], %[[C_3]]) : f32[5, 2, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[5, 2, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[C]], %[[SQRT]]) : f32[5, 2, 1]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SUB]], %[[DIV]]) : f32[5, 2, 6]
// CHECK-NEXT:  %[[REDUCE_MEAN_3:.*]] = onnx.ReduceMean(%[[SUB]]) {axes = [2]} : f32[5, 2, 1]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[REDUCE_MEAN_3]], %[[DIV]]) : f32[5, 2, 1]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[C_2]], %[[MUL_3]]) : f32[5, 2, 1]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL_2]], %[[SUB_2]]) : f32[5, 2, 6]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "instance-norm-from-moments", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2, 6]
  %1 = onnx.Constant() {value = dense<f32[2], [0.1, 1.7]>} : f32[2]
  %2 = onnx.Constant() {value = dense<f32[2], [1.4, 0.4]>} : f32[2]
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 0.0010000000474974513} : f32[5, 2, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "group-norm-as-instance-norm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [3, 2, 8]} : f32[3, 2, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 1.0]>} : f32[2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.0, 0.0]>} : f32[2]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C_2]]) {epsilon = 0.009999999776482582} : f32[3, 2, 8]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [3, 4, 2, 2]} : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1, 4, 1, 1], [-1.6, -0.2, -0.9, 0.4]>} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[1, 4, 1, 1], [-0.5, -1.2, -0.1, 0.4]>} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C_3]]) : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_4]]) : f32[3, 4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "group-norm-as-instance-norm", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[4], [-1.6, -0.2, -0.9, 0.4]>} : f32[4]
  %2 = onnx.Constant() {value = dense<f32[4], [-0.5, -1.2, -0.1, 0.4]>} : f32[4]
  %3 = onnx.GroupNormalization(%0, %1, %2) {epsilon = 0.009999999776482582, num_groups = 2, stash_type = 1} : f32[3, 4, 2, 2]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "group-norm-from-moments", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [3, 2, 4, 2]} : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[RESHAPE]]) {axes = [2, 3]} : f32[3, 2, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RESHAPE]], %[[REDUCE_MEAN]]) : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[SUB]]) {axes = [2, 3]} : f32[3, 2, 1, 1]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SUB]], %[[REDUCE_MEAN_2]]) : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB_2]], %[[SUB_2]]) : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[REDUCE_MEAN_3:.*]] = onnx.ReduceMean(%[[MUL]]) {axes = [2, 3]} : f32[3, 2, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.01]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN_3]], %[[C]]) : f32[3, 2, 1, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[3, 2, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB_2]], %[[SQRT]]) : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[DIV]]) {shape = [3, 4, 2, 2]} : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 4, 1, 1], [-1.6, -0.2, -0.9, 0.4]>} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1, 4, 1, 1], [-0.5, -1.2, -0.1, 0.4]>} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C_2]]) : f32[3, 4, 2, 2]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MUL_2]], %[[C_3]]) : f32[3, 4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "group-norm-from-moments", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[4], [-1.6, -0.2, -0.9, 0.4]>} : f32[4]
  %2 = onnx.Constant() {value = dense<f32[4], [-0.5, -1.2, -0.1, 0.4]>} : f32[4]
  %3 = onnx.GroupNormalization(%0, %1, %2) {epsilon = 0.009999999776482582, num_groups = 2, stash_type = 1} : f32[3, 4, 2, 2]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "layer-norm-in-plain-form", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[4], [0.0, 0.0, 0.0, 0.0]>} : f32[4]
// CHECK-NEXT:  %[[LAYER_NORMALIZATION:.*]] = onnx.LayerNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 3, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "layer-norm-in-plain-form", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 3, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "layer-norm-in-plain-form", case = "stays: it is in that form"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3], [0.1135{{[0-9]*}}, -1.7599{{[0-9]*}}, 1.2946{{[0-9]*}}]>} : f32[3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[3], [-0.0055{{[0-9]*}}, 0.9467{{[0-9]*}}, 1.4731{{[0-9]*}}]>} : f32[3]
// CHECK-NEXT:  %[[LAYER_NORMALIZATION:.*]] = onnx.LayerNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, epsilon = 0.0010000000474974513, stash_type = 1} : f32[6, 3]
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "layer-norm-in-plain-form", case = "stays: it is in that form"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 3]
  %1 = onnx.Constant() {value = dense<f32[3], [0.11353805, -1.7599794, 1.2946512]>} : f32[3]
  %2 = onnx.Constant() {value = dense<f32[3], [-0.0055938624, 0.94672114, 1.4731687]>} : f32[3]
  %3 = onnx.LayerNormalization(%0, %1, %2) {axis = 1, epsilon = 0.0010000000474974513, stash_type = 1} : f32[6, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "layer-norm-as-instance-norm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 24, 4]} : f32[1, 24, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[24]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[24]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C_2]], %[[C_3]]) {epsilon = 9.999999747378752e-06} : f32[1, 24, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "layer-norm-as-instance-norm", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 3, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "layer-norm-as-instance-norm", case = "stays: it does not give every result of LayerNormalization that is read"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[4]
// CHECK-NEXT:  %[[LAYER_NORMALIZATION:.*]], %[[LAYER_NORMALIZATION_2:.*]], %[[LAYER_NORMALIZATION_3:.*]] = onnx.LayerNormalization(%[[INPUT]], %[[C]], %[[C_2]]) {axis = 1, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[3, 4], f32[3, 1], f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION_2]]) {name = "y1"}
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION_3]]) {name = "y2"}
builtin.module attributes {rewrite = "layer-norm-as-instance-norm", case = "stays: it does not give every result of LayerNormalization that is read"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [-0.9072984, 0.051945396, 0.7290906, 0.12898292]>} : f32[4]
  %2 = onnx.Constant() {value = dense<f32[4], [1.1394007, -1.2348258, 0.40234163, -0.6848101]>} : f32[4]
  %3, %4, %5 = onnx.LayerNormalization(%0, %1, %2) {axis = 1, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[3, 4], f32[3, 1], f32[3, 1]
  onnx.Output(%3) {name = "y0"}
  onnx.Output(%4) {name = "y1"}
  onnx.Output(%5) {name = "y2"}
}

// -----

// CHECK-LABEL: rewrite = "layer-norm-from-moments", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [3]} : f32[2, 4, 3, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MEAN]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[SUB]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[MUL]]) {axes = [3]} : f32[2, 4, 3, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0e-05]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN_2]], %[[C_2]]) : f32[2, 4, 3, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[2, 4, 3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB]], %[[SQRT]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[DIV]], %[[C]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "layer-norm-from-moments", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 3, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "rms-norm-from-mean-square", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4], [-1.0, -1.4, -1.7, 2.0]>} : f32[4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[3, 4]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[MUL]]) {axes = [1]} : f32[3, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0e-05]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN]], %[[C_2]]) : f32[3, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[3, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[SQRT]]) : f32[3, 4]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[DIV]], %[[C]]) : f32[3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "rms-norm-from-mean-square", case = "fires", declines = "never", opset = "23"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Constant() {value = dense<f32[4], [-1.0, -1.4, -1.7, 2.0]>} : f32[4]
  %2 = onnx.RMSNormalization(%0, %1) {axis = 1, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "mean-variance-norm-from-moments", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[INPUT]]) {axes = [0, 2, 3]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[REDUCE_MEAN]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[SUB]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  %[[REDUCE_MEAN_2:.*]] = onnx.ReduceMean(%[[MUL]]) {axes = [0, 2, 3]} : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[REDUCE_MEAN_2]]) : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0e-09]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SQRT]], %[[C]]) : f32[1, 4, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[SUB]], %[[ADD]]) : f32[2, 4, 3, 5]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "mean-variance-norm-from-moments", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 5]
  %1 = onnx.MeanVarianceNormalization(%0) {axes = [0, 2, 3], epsilon = 9.999999717180685e-10} : f32[2, 4, 3, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "lp-norm-from-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[ABS]]) {axes = [2]} : f32[2, 2, 1]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[REDUCE_SUM]]) {max = inf, min = 1.1754943508222875e-38} : f32[2, 2, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[CLIP]]) : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "lp-norm-from-sum", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3]
  %1 = onnx.LpNormalization(%0) {axis = 2, p = 1} : f32[2, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "lp-norm-from-sum", case = "stays: the LpNormalization has p = 0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[LP_NORMALIZATION:.*]] = onnx.LpNormalization(%[[INPUT]]) {axis = 2, p = 0} : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[LP_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "lp-norm-from-sum", case = "stays: the LpNormalization has p = 0"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3]
  %1 = onnx.LpNormalization(%0) {axis = 2, p = 0} : f32[2, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "norm-of-centred-data", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [2.0, 0.5]>} : f32[2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 1, start = 0, step = 1} : f32[1, 2, 1, 4]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SLICE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[SLICE_2]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[SUB]], %[[C]], %[[C]]) {epsilon = 0.001} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[INSTANCE_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "norm-of-centred-data", case = "fires", floats = "100 to 104"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2], [2.0, 0.5]>} : f32[2]
  %2 = onnx.InstanceNormalization(%0, %1, %1) {epsilon = 0.001} : f32[1, 2, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "norm-of-centred-data", case = "stays: one pixel"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [2.0, 0.5]>} : f32[2]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[INPUT]], %[[C]], %[[C]]) {epsilon = 0.001} : f32[1, 2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[INSTANCE_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "norm-of-centred-data", case = "stays: one pixel"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 1, 1]
  %1 = onnx.Constant() {value = dense<f32[2], [2.0, 0.5]>} : f32[2]
  %2 = onnx.InstanceNormalization(%0, %1, %1) {epsilon = 0.001} : f32[1, 2, 1, 1]
  onnx.Output(%2) {name = "y"}
}
