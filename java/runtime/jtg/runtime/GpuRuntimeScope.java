package jtg.runtime;

import jtg.api.GpuScope;

/** Represents a scope that {@link GpuRuntime} has opened. */
public interface GpuRuntimeScope extends GpuScope {}
