package jtg.internal;

import jtg.runtime.GpuRecording;

/** A recording that tells the {@link Resident arrays which stay on the device} of each replay. */
record RecordingOfResidents(Engine engine, GpuRecording recording, Runnable[] afterReplay) implements GpuRecording {
    @Override
    public void submit() {
        replay(false);
    }

    @Override
    public void run() {
        replay(true);
    }

    private void replay(boolean wait) {
        engine.enter();
        try {
            recording.submit();
            for (Runnable step : afterReplay) {
                step.run();
            }
            if (wait) {
                engine.finish();
            }
        } finally {
            engine.leave();
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
