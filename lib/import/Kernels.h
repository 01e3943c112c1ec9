// What a kernel method's signature and annotations say.

#ifndef JTG_LIB_IMPORT_KERNELS_H
#define JTG_LIB_IMPORT_KERNELS_H

#include "lib/import/Session.h"

namespace mlir::jtg::importer {

bool isKernel(const Method &method);

/// Makes a kernel with an empty body, or gives null after complaints.
KernelOp declareKernel(Session &session, OpBuilder &builder,
                       const Method &method);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_KERNELS_H
