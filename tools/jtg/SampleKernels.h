// What the harness gives a compiler's plug-in: each kind of arithmetic, control
// flow and memory.

#ifndef JTG_TOOLS_JTG_SAMPLEKERNELS_H
#define JTG_TOOLS_JTG_SAMPLEKERNELS_H

#include <string_view>

namespace jtg::cli {

constexpr std::string_view sampleKernels = R"(
jtg.kernel @integers(%n: i32, %data: !jtg.array<i32, global>) {
  %two = arith.constant 2 : i32
  %eight = arith.constant 8 : i32
  %i = jtg.global_id 0
  %inside = arith.cmpi slt, %i, %n : i32
  scf.if %inside {
    %x = jtg.load %data[%i] : !jtg.array<i32, global>
    %product = arith.muli %x, %two : i32
    %quotient = jtg.div %product, %n : i32
    %remainder = jtg.rem %x, %eight : i32
    %sum = arith.addi %quotient, %remainder : i32
    jtg.store %sum, %data[%i] : !jtg.array<i32, global>
  }
  jtg.return
}

jtg.kernel @reals(%n: i32, %in: !jtg.array<f32, constant>, %out: !jtg.array<f64, global>) {
  %first = arith.constant 0 : i32
  %step = arith.constant 1 : i32
  %zero = arith.constant 0.0 : f32
  %four = arith.constant 4.0 : f32
  %total = scf.for %k = %first to %n step %step iter_args(%sum = %zero) -> f32 : i32 {
    %x = jtg.load %in[%k] : !jtg.array<f32, constant>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %sum, %square : f32
    scf.yield %next : f32
  }
  %quarter = arith.divf %total, %four : f32
  %wide = arith.extf %quarter : f32 to f64
  %root = math.sqrt %wide : f64
  %i = jtg.global_id 0
  jtg.store %root, %out[%i] : !jtg.array<f64, global>
  jtg.return
}
)";

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_SAMPLEKERNELS_H
