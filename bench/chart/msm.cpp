// The flat guard in Boost.MSM. An update is an internal transition on a Tick event.
#include "guards.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <vector>

namespace {

namespace front = boost::msm::front;

template <int Number> struct Event {};
struct Tick {};

template <int Number> struct State : front::state<> {
    template <class Cause, class Machine> void on_entry(const Cause &, Machine &machine) {
        machine.guard.sum += ENTER_WEIGHT * (Number + 1);
        if (Number == SEARCH) {
            machine.guard.ticks_left = TIME_OUT_TICKS;
        }
    }
    template <class Cause, class Machine> void on_exit(const Cause &, Machine &machine) {
        machine.guard.sum += EXIT_WEIGHT * (Number + 1);
    }
};

template <int Number> struct Update {
    template <class Machine, class From, class To> void operator()(const Tick &, Machine &machine, From &, To &) {
        machine.guard.sum += Number + 1;
    }
};

struct TimeIsUp {
    template <class Machine, class From, class To> bool operator()(const Tick &, Machine &machine, From &, To &) {
        return --machine.guard.ticks_left == 0;
    }
};

template <int Number> using Next = front::Row<State<Number>, Event<Number>, State<(Number + 1) % STATE_COUNT>>;
template <int Number> using Updates = front::Row<State<Number>, Tick, front::none, Update<Number>>;

// MSM tries the last row first.
struct Queued : front::state_machine_def<Queued> {
    using no_exception_thrown = int;
    using initial_state = State<IDLE>;
    using transition_table =
        boost::mpl::vector<Next<IDLE>, Next<PATROL>, Next<ALERT>, Next<CHASE>, Next<SEARCH>, Updates<IDLE>,
                           Updates<PATROL>, Updates<ALERT>, Updates<CHASE>, Updates<SEARCH>,
                           front::Row<State<SEARCH>, Tick, State<IDLE>, Update<IDLE>, TimeIsUp>>;
    Guard guard{};
};

struct Unqueued : Queued {
    using no_message_queue = int;
};

template <class Definition> struct Side {
    using Guards = std::vector<boost::msm::back::state_machine<Definition>>;

    static void *create(uint32_t count) {
        auto *guards = new Guards(count);
        for (auto &guard : *guards) {
            guard.start();
        }
        return guards;
    }

    static void send(void *guards, const order *orders, uint32_t count) {
        for (const order *each = orders; each < orders + count; each++) {
            auto &guard = (*static_cast<Guards *>(guards))[each->guard];
            switch (each->event) {
            case IDLE: guard.process_event(Event<IDLE>{}); break;
            case PATROL: guard.process_event(Event<PATROL>{}); break;
            case ALERT: guard.process_event(Event<ALERT>{}); break;
            case CHASE: guard.process_event(Event<CHASE>{}); break;
            default: guard.process_event(Event<SEARCH>{}); break;
            }
        }
    }

    static void tick(void *guards) {
        for (auto &guard : *static_cast<Guards *>(guards)) {
            guard.process_event(Tick{});
        }
    }

    static uint32_t sum(void *guards, uint32_t index) {
        return (*static_cast<Guards *>(guards))[index].guard.sum;
    }

    static void destroy(void *guards) {
        delete static_cast<Guards *>(guards);
    }

    static constexpr guard_side calls = {create, send, tick, sum, destroy};
};

} // namespace

const guard_side msm_with_queue = Side<Queued>::calls;
const guard_side msm_without_queue = Side<Unqueued>::calls;
