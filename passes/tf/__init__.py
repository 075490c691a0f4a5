"""The rewrites and passes that only TensorFlow and TFLite need."""
