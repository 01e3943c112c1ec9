// RUN: not jtg-compile %s -o %t.jtgb 2>&1 | FileCheck %s

jtg.kernel @misspelt(%data: !jtg.array<f32, global>, %x: f32) {
  %i = jtg.global_id 0
  // CHECK: :[[#@LINE+1]]:{{.*}}the math library has no function 'sine_f32'
  %y = jtg.math "sine"(%x) : f32
  jtg.store %y, %data[%i] : !jtg.array<f32, global>
  jtg.return
}
