# Builds one model for three runtimes: make MODEL=my.onnx FLAGS='--input-shape x:1,3,224,224'
HERE := $(dir $(lastword $(MAKEFILE_LIST)))

BUILD ?= build
MODEL ?= $(BUILD)/upscaler.onnx
TARGETS ?= opencv-dnn tflite barracuda
FLAGS ?=

all: $(TARGETS:%=$(BUILD)/model.%.onnx)

# A refusal or a mismatch writes no model, so make never takes a bad one to be up to date.
$(BUILD)/model.%.onnx: $(MODEL) | $(BUILD)
	onnxc --target=$* $< -o $@ --report $(BUILD)/report.$*.html $(FLAGS)

$(BUILD)/upscaler.onnx: $(HERE)../models.py | $(BUILD)
	python $< upscaler $@

$(BUILD):
	mkdir -p $@

.PHONY: all
