// What a kernel method's signature and annotations say.

#ifndef JTG_LIB_IMPORT_TRANSLATE_KERNELS_H
#define JTG_LIB_IMPORT_TRANSLATE_KERNELS_H

#include "lib/import/state/Session.h"

namespace mlir::jtg::importer {

bool isKernel(const Method &method);

/// The static field of a Scala or Kotlin `object`; null for any other class.
const Field *soleInstanceOf(const ClassFile &type);

std::string nameOfParameter(const Method &method, unsigned position);
/// Whether a JVM describes the argument in its graph. The others are local
/// arrays, images and samplers.
bool isInGraph(MLIRContext *context, const Method &method, unsigned position);

/// Makes a kernel with an empty body, or gives null after complaints.
KernelOp declareKernel(Session &session, OpBuilder &builder,
                       const Method &method);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_KERNELS_H
