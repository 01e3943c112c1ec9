// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t 2> %t/warnings | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning: < %t/warnings

import jtg.api.GPU;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.GpuVendorTarget;
import jtg.api.annotations.GPUAligned;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUAttribute;
import jtg.api.annotations.GPUDeviceConstraint;
import jtg.api.annotations.GPUScalarAliasType;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUVectorType;
import jtg.api.annotations.GPUVectorTypeHint;
import jtg.api.annotations.GPUWorkGroupSizeHint;
import jtg.api.annotations.OpenCLAttributes;
import jtg.api.annotations.OpenCLQualifiers;
import jtg.api.types.floats.Float2;

final class Aggregates {
    @GPUStruct
    @OpenCLAttributes({"packed", "aligned(8)"})
    static final class Header {
        char letter;
        @GPUAligned(4)
        Float2 range;
        @GPUArrayLength(2)
        long[] marks;
    }

    record Span(int start, int end) {}

    @GPUScalarAliasType(backendType = "uint", valueType = "int")
    static final class Id {
        int value;
    }

    @GPUVectorType(openClType = "short2", componentType = "short", fields = {"low", "high"})
    static final class Halves {
        short high;
        short low;
    }

    // CHECK-LABEL: @Aggregates.parameters(
    // CHECK-SAME: %headers: !jtg.array<!jtg.struct<"Aggregates$Header", packed, align 8, {{. ?}}letter: ui16, range: vector<2xf32> align 4, marks: tensor<2xi64>}>, constant>,
    // CHECK-SAME: %span: !jtg.array<!jtg.struct<"Aggregates$Span", {{. ?}}start: i32, end: i32}>, constant> {jtg.single},
    // CHECK-SAME: %id: i32, %ids: !jtg.array<i32, global>,
    @jtg.api.annotations.GPU
    static void parameters(@OpenCLQualifiers({"const", "restrict"}) Header[] headers, Span span, Id id, Id[] ids) {}

    // CHECK-LABEL: @Aggregates.laneOrder(
    // CHECK: %[[HIGH:.*]] = jtg.member %pairs[1]
    // CHECK: jtg.store %{{.*}}, %[[HIGH]]
    @jtg.api.annotations.GPU
    static void laneOrder(Halves[] pairs) {
        pairs[0].high = 1;
    }

    // CHECK-LABEL: @Aggregates.throughVariable(
    // CHECK: jtg.store
    @jtg.api.annotations.GPU
    static void throughVariable(Float2[] points) {
        Float2 point = points[0];
        // WARNING: Aggregates.java:[[#@LINE+1]]:0: warning: this writes to the buffer that holds the vector [vector-reference]
        point.x = 1;
    }

    // CHECK-LABEL: @Aggregates.view(
    // CHECK: %[[OLD:.*]] = jtg.load %data[%[[TWO:[a-z0-9_]+]]] :
    // CHECK: %[[NEW:.*]] = arith.addi %[[OLD]], %n
    // CHECK: jtg.store %[[NEW]], %data[%[[TWO]]]
    @jtg.api.annotations.GPU
    static void view(int n, int[] data) {
        GPU.global(data).add(2).set(GPU.global(data).add(2).get() + n);
    }

    // CHECK-LABEL: @Aggregates.attributes()
    // CHECK-SAME: local_size = array<i32: 8, 2, 1>
    // CHECK-SAME: opencl_attributes = ["work_group_size_hint(8, 1, 1)", "vec_type_hint(float4)", "nosvm"]
    // CHECK-SAME: required_features = ["backend:opencl", "backend:cuda", "class:dgpu", "fp64"]
    // WARNING: warning: 'amdgpu_num_vgpr(32)' is left out: {{.*}} [ignored-attribute]
    @jtg.api.annotations.GPU
    @GPUWorkGroupSizeHint(x = 8)
    @GPUVectorTypeHint("float4")
    @OpenCLAttributes("reqd_work_group_size(8, 2, 1)")
    @GPUAttribute(backend = GpuBackendTarget.OPENCL, value = "nosvm")
    @GPUAttribute(backend = GpuBackendTarget.OPENCL, vendor = GpuVendorTarget.AMD, value = "amdgpu_num_vgpr(32)")
    @GPUDeviceConstraint(backends = {GpuBackendTarget.OPENCL, GpuBackendTarget.CUDA}, vendors = GpuVendorTarget.ANY,
            deviceClasses = GpuDeviceClassTarget.DGPU, requiredFeatures = "fp64")
    static void attributes() {}
}
