#pragma once

#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

// How the decisions of the marking page enter a ledger, and are found in it.

namespace grader {

/// Makes an entry's decisions part of the ledger. Its overrides go to the end of the override log.
void take_in(Ledger& ledger, const JournalEntry& entry);

/// Makes the ledger's parts those of the assignment, followed by those that its decisions add. Each
/// run gets a tally for each, so other code treats an added part as any part marked by hand.
void settle_added_parts(Ledger& ledger);

/// The parts without those that decisions added.
std::vector<LedgerPart> own_parts(std::vector<LedgerPart> parts);

/// The decisions about a student, or with an empty id those about the class, in order.
std::vector<const Decision*> decisions_about(const Ledger& ledger, const std::string& student);

/// The version of the code that a decision about this part, or about no part, rests on.
std::string code_under(const Ledger& ledger, const LedgerEntry& entry, const std::string& part);

/// Whether the decision is one that students see or that changes a mark.
bool is_mark_or_comment(const Decision& decision);

/// A warning for each student and part that is no longer in the ledger, but has such decisions.
std::vector<Message> idle_decisions(const Ledger& ledger);

}  // namespace grader
