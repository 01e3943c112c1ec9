package jtg.internal;

import java.util.List;
import jtg.api.GpuDeviceClassTarget;
import jtg.internal.support.Message;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeWorkloadHints;
import jtg.runtime.GpuRuntimeWorkloadHints.Intensity;

/** Reads what java/native/Selection.cpp says of a device, and of the workload that one is chosen for. */
public final class Devices {
    /** In the order of {@code jtg::DeviceClass}. */
    private static final List<GpuDeviceClassTarget> CLASSES = List.of(GpuDeviceClassTarget.DGPU,
            GpuDeviceClassTarget.IGPU, GpuDeviceClassTarget.UNKNOWN, GpuDeviceClassTarget.CPU);

    private Devices() {}

    public static int codeOf(GpuDeviceClassTarget deviceClass) {
        return CLASSES.indexOf(deviceClass);
    }

    public static GpuDevice read(Message.Reader in) {
        return new GpuDevice(in.text(), in.text(), in.text(), in.text(), CLASSES.get(in.integer()), in.text(),
                in.text(), in.text(), in.integer(), in.integer(), in.number(), in.number(), in.integer(), in.texts(),
                in.texts(), in.fields(), in.number(), in.integer(), in.number(), in.integer(),
                in.list(Message.Reader::number), in.list(Message.Reader::number), in.texts());
    }

    static GpuRuntimeWorkloadHints readHints(Message.Reader in) {
        return new GpuRuntimeWorkloadHints(in.number(), in.integer(),
                in.choice(Intensity.class), in.choice(Intensity.class), in.texts(), in.texts());
    }
}
