package jtg.runtime;

import jtg.api.GpuScope;

/** A scope, as {@link GpuRuntime} names it. */
public interface GpuRuntimeScope extends GpuScope {}
