// Asynchronous copies, and products of 16-bit floats on tensor cores.

#ifndef JTG_LIB_EMIT_PTX_HALFMMA_H
#define JTG_LIB_EMIT_PTX_HALFMMA_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

namespace mlir::jtg {

/// Hopper multiplies from shared memory in the background. Any other GPU from
/// Ampere on does so from registers, and at once.
void populateHalfMmaPatterns(const LLVMTypeConverter &converter,
                             RewritePatternSet &patterns, bool isHopper);

} // namespace mlir::jtg

#endif // JTG_LIB_EMIT_PTX_HALFMMA_H
