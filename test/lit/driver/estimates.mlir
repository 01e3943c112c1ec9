// RUN: jtg-compile %s -O0 --modules=opencl-c -o %t.jtgb && jtg inspect %t.jtgb | FileCheck %s

// The index and one float are live; one operation stands against two accesses.
// CHECK: estimates: arithmeticIntensity=low, barriers=false, inexactMath=false, memoryIntensity=high, operations=1, operationsPerAccess=0.5, optimization=off, privateBytes=0, registerPressure=2, uncountedLoops=false, vectorizable=true
jtg.kernel @streams(%by: f32, %data: !jtg.array<f32, global>) {
  %i = jtg.global_id 0
  %x = jtg.load %data[%i] : !jtg.array<f32, global>
  %y = arith.mulf %x, %by : f32
  jtg.store %y, %data[%i] : !jtg.array<f32, global>
  jtg.return
}

// The index and two doubles are live in the loop, which runs 100 times.
// CHECK: estimates: arithmeticIntensity=high, barriers=false, inexactMath=false, memoryIntensity=low, operations=100, operationsPerAccess=50.0, {{.*}} registerPressure=5, uncountedLoops=false, vectorizable=false
jtg.kernel @computes(%data: !jtg.array<f64, global>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %iterations = arith.constant 100 : i32
  %i = jtg.global_id 0
  %x = jtg.load %data[%i] : !jtg.array<f64, global>
  %y = scf.for %k = %zero to %iterations step %one iter_args(%power = %x) -> f64 : i32 {
    %next = arith.mulf %power, %x : f64
    scf.yield %next : f64
  }
  jtg.store %y, %data[%i] : !jtg.array<f64, global>
  jtg.return
}

// A math function is a call.
// CHECK: estimates: {{.*}} vectorizable=false
jtg.kernel @waves(%data: !jtg.array<f32, global>) {
  %i = jtg.global_id 0
  %x = jtg.load %data[%i] : !jtg.array<f32, global>
  %y = math.sin %x : f32
  jtg.store %y, %data[%i] : !jtg.array<f32, global>
  jtg.return
}
