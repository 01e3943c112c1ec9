#include "passes/races/Races.h"

#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/utils/Hazards.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::jtg {

/// Code that runs only in a few odd ones says too little about the launches it
/// is meant for.
static constexpr int minSamples = 6;

std::string Races::placeOf(Operation *op) {
  SmallVector<Frame> frames = framesOf(op->getLoc());
  if (frames.empty())
    return "an unknown line";
  return frames[0].line ? (frames[0].file + ":" + Twine(frames[0].line)).str()
                        : frames[0].file.str();
}

void Races::add(const SharedAccess &a, const SharedAccess &b,
                ArrayRef<Collision> collisions, const Complaint &complaint) {
  SmallVector<int32_t> sameArrays;
  if (a.element.array != b.element.array)
    for (const SharedAccess *access : {&a, &b})
      sameArrays.push_back(asParameter(access->element.array).getArgNumber());
  for (const Collision &collision : collisions) {
    Probe &probe = finder.getProbe();
    addHazard({probe.toExpr(collision.condition),
               probe.toExpr(finder.isInBounds(a, collision.first))},
              complaint, sameArrays);
    racy |= sameArrays.empty() ? collision.samples : 0;
  }
  if (sameArrays.empty() && !collisions.empty())
    found.push_back({complaint, finder.whereRaceCounts(a, b)});
}

void Races::addHazard(ArrayRef<ExprAttr> conditions, const Complaint &complaint,
                      ArrayRef<int32_t> sameArrays) {
  SmallVector<Attribute> open;
  for (ExprAttr condition : conditions) {
    if (!condition || LaunchAlgebra::constantOf(condition) == 0)
      return;
    if (!LaunchAlgebra::constantOf(condition))
      open.push_back(condition);
  }
  Builder b(kernel.getContext());
  Attribute when = b.getArrayAttr(open);
  Attribute same = b.getDenseI32ArrayAttr(sameArrays);
  if (!covered.insert({when, same}).second)
    return;
  hazards.push_back(b.getDictionaryAttr(
      {{hazard::when, when},
       {hazard::sameArrays, same},
       {hazard::summary,
        b.getStringAttr(placeOf(complaint.at) + ": " + complaint.message)},
       {hazard::help, b.getStringAttr(complaint.remedy)}}));
}

void Races::refuse(const Complaint &complaint) {
  jtg::refuse(complaint.at->getLoc(), complaint.rule, complaint.message,
              complaint.remedy);
  isRefused = true;
}

LogicalResult Races::finish() {
  llvm::StringSet<> places;
  for (const auto &[complaint, whereRun] : found)
    if ((llvm::popcount(whereRun) >= minSamples ||
         (whereRun & Samples::regular) != 0) &&
        (whereRun & ~racy) == 0 && places.insert(placeOf(complaint.at)).second)
      refuse(complaint);
  kernel->removeDiscardableAttr(hazard::attribute);
  if (!hazards.empty())
    kernel->setDiscardableAttr(hazard::attribute,
                               ArrayAttr::get(kernel.getContext(), hazards));
  return failure(isRefused);
}

} // namespace mlir::jtg
