// What a page may ask of compiled constraints: whether some rules can hold together with the player's entries.
//
// `player/judge.js` sends a list of integers: the number of rules, and each rule's number; then the number of clauses,
// and for each its number of literals, and those. A clause holds if any of its literals does.
#pragma once
#include "engines/native/search/backtracking.hpp"
#include "targets/page/messages.hpp"

namespace puzzle {

// Each reply is a truth and a list.
//   propagate: whether propagation finds no contradiction.
//   each: true, with the rules that each contradict the clauses; or false, with the variables of a clause that fails.
//   search: whether there is a solution, with the place of each variable's value.
enum class JudgeTask : int { propagate, each, search };

inline struct {
    JudgeTask task;
    const int* question;
} asked_of_judge;

// `allowed` is the address of a byte for each value of the variable. Below 0, it is the complement of the one place.
struct Allowance {
    int variable, allowed;

    bool allows(Int place) const {
        if (allowed < 0) return place == ~allowed;
        return reinterpret_cast<const Byte*>(static_cast<__SIZE_TYPE__>(allowed))[place];  // NOLINT(*-int-to-ptr)
    }
};

struct RuleEnd {
    Int constraints;  // those of this rule and the rules before it
    bool can_hold;
};

inline PerRun<Vector<RuleEnd>> rule_ends;

// Called after each rule is posted, and once before the first.
inline bool end_rule(bool holds) {
    constexpr Int table_entries = 1 << 13;  // for each rule. A page asks little, so larger tables would not pay.
    Posed& all = posed();
    rule_ends->push({all.constraints.size, holds && !all.is_refuted});
    all.is_refuted = false, all.table_budget = table_entries;
    return true;
}

// A constraint is switched off by being marked as queued when it is not.
struct PageJudge : Backtracking {
    static constexpr Int most_cases = 256, most_told = 12;
    Vector<List<const Allowance>> clauses;  // those with a choice
    List<const Allowance> failed = {};
    Int clause_constraint;

    template <class Frame> explicit PageJudge(bool (*post)(Frame&)) : Backtracking(post) {
        clause_constraint = constraints.size;
        add([](Problem& all, Constraint&) { return static_cast<PageJudge&>(all).keep_clauses(); }, {}, 0, 0);
        for (Int each = 1; each < variables.size; each++) watch(each, clause_constraint);
    }

    static void* operator new(__SIZE_TYPE__, void* place) { return place; }

    bool keep_clause(List<const Allowance> clause) {
        const Allowance* only = nullptr;
        spend(1 + clause.size);
        for (const Allowance& literal : clause) {
            bool is_possible = false;
            each_left(literal.variable, [&](Int at) { is_possible |= literal.allows(at); });
            spend(left(literal.variable) / 8);
            if (is_possible && only) return true;
            if (is_possible) only = &literal;
        }
        if (!only) return failed = clause, false;
        return keep_if(only->variable, [&](Int at) { return only->allows(at); });
    }

    bool keep_clauses() {
        for (const auto& clause : clauses)
            if (!keep_clause(clause)) return false;
        return true;
    }

    // Switches all rules off, and narrows the domains by the clauses. Says whether those can hold.
    bool start_from(const int* numbers) {
        undo(0);
        problem = this, queue.size = choices.size = clauses.size = 0;
        for (Constraint& each : constraints) each.is_queued = true;
        for (Variable& each : variables) each.dead_ends = 1;
        for (int count = *numbers++; count--; numbers += 1 + 2 * *numbers) {
            const List<const Allowance> clause = {reinterpret_cast<const Allowance*>(numbers + 1), *numbers};
            if (clause.size > 1) clauses.push(clause);
            else if (!keep_clause(clause)) return false;
        }
        constraints[clause_constraint].is_queued = false;
        return enqueue(clause_constraint), propagate();
    }

    template <class F> void each_constraint_of(int rule, F act) {
        for (Int at = rule_ends->items[rule].constraints; at < rule_ends->items[rule + 1].constraints; at++) act(at);
    }

    // False if the rule fails whatever the variables are.
    bool switch_on(int rule) {
        each_constraint_of(rule, [&](Int at) {
            Constraint& each = constraints[at];
            if (each.propagate == check_forwards) each.low = each.high = 0;
            each.is_queued = false;
            enqueue(at);
        });
        return rule_ends->items[rule + 1].can_hold;
    }

    // Tries each way to fill the open variables that a term reads, if the ways are few.
    bool may_hold(Constraint& constraint, Int most) {
        Int open_count = 0, cases = 1;
        if (constraint.propagate != check_forwards || !is_false(*this, constraint, open_count)) return true;
        for (const Int variable : reads) cases = least(cases * left(variable), most + 1);
        if (!open_count || cases > most) return open_count > 0;
        const Int variable = constraint.low, mark = trail.size;
        Vector<Int> places;
        each_left(variable, [&](Int at) { places.push(at); });
        for (const Int place : places) {
            keep_if(variable, [=](Int at) { return at == place; });
            const bool holds = propagate() && may_hold(constraint, most / places.size);
            undo(mark);
            if (holds) return true;
        }
        return false;
    }

    bool is_broken(int rule) {
        const Int mark = trail.size;
        bool holds = switch_on(rule);
        holds &= propagate();
        each_constraint_of(rule, [&](Int at) { holds = holds && may_hold(constraints[at], most_cases); });
        each_constraint_of(rule, [&](Int at) { constraints[at].is_queued = true; });
        undo(mark);
        return !holds;
    }

    // A term that fails, by dividing by zero for example, does not hold.
    bool has_failing_term() {
        for (const Int each : terms)
            if (const Term& term = term_of(constraints[each]); term.has_failed && !constraints[each].is_queued)
                if (!survives([&] { term.holds(term.closure); })) return true;
        return false;
    }

    bool solve() {
        Remainders unused;
        for (bool is_open = true;;) {
            const Int variable = is_open ? most_constrained(true) : 0;
            if (variable) choices.push({variable, 0, trail.size, 0, -1});
            else if (is_open && !has_failing_term()) return true;
            if (!advance<false>(unused, is_open)) return false;
        }
    }

    void reply(JudgeTask task, const int* question) {
        const List<const int> rules = {question + 1, *question};
        Vector<Int> told;
        bool holds = start_from(rules.end());
        if (!holds) {
            for (const Allowance& each : failed) told.push(each.variable);
        } else if (task == JudgeTask::each) {
            for (const int rule : rules)
                if (told.size < most_told && is_broken(rule)) told.push(rule);
        } else {
            for (const int rule : rules) holds &= switch_on(rule);
            holds = holds && propagate() && (task == JudgeTask::propagate || solve());
            if (holds && task == JudgeTask::search)
                for (const Variable& each : variables) told.push(each.place);
        }
        tell(tuple(holds, List<Int>{told.items, told.size}));
    }
};

template <class Frame> Null serve_judge(bool (*post)(Frame&)) {
    static PageJudge* judge;
    if (!judge) rule_ends->size = 0, judge = new (lasting.take<PageJudge>(1)) PageJudge(post);
    return judge->reply(asked_of_judge.task, asked_of_judge.question), Null{};
}

inline void begin_task(int task, int address, int, int, Real) {
    const auto* question = reinterpret_cast<const int*>(static_cast<__SIZE_TYPE__>(address));  // NOLINT(*-int-to-ptr)
    asked_of_judge = {static_cast<JudgeTask>(task), question};
    run_number = 1;  // lets are kept from one task to the next
    scratch.clear();
}

}  // namespace puzzle
