// Who the server lets in, and that nothing a client does stops the game.
#include "visitor.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define GET "GET /%s/%s HTTP/1.1\r\nConnection: close\r\n"

static void assert_game_goes_on(sandbox *box) {
    uint64_t tick = trp_tick_count(box->world);
    play(10);
    ask("{}");
    assert_near(number_at("status.tick"), (double)tick + 10, 0);
}

SANDBOX_TEST(it_listens_on_loopback_only_and_says_when_its_port_is_taken) {
    enum { DESCRIPTORS = 256 };
    visit_begin(box, (trp_inspector_options){0});
    int listening = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS; descriptor++) {
        struct sockaddr_in address = {0};
        if (getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0 &&
            ntohs(address.sin_port) == here.port) {
            assert_true(address.sin_family == AF_INET && ntohl(address.sin_addr.s_addr) == INADDR_LOOPBACK);
            listening++;
        }
    }
    assert_int_equal(listening, 1);
    assert_null(trp_inspector_create(box->world, here.clock, &(trp_inspector_options){.port = here.port}, &box->error));
    assert_contains(box->error.message, "already in use");
    visit_end();
}

SANDBOX_TEST(every_request_needs_the_token_and_the_servers_own_host_and_origin) {
    visit_begin(box, (trp_inspector_options){0});
    char earlier[sizeof here.token];
    memcpy(earlier, here.token, sizeof earlier);
    visit_end();
    visit_begin(box, (trp_inspector_options){0});
    const char *token = here.token;
    unsigned port = here.port;

    assert_int_equal(request(GET "Host: 127.0.0.1:%u\r\n\r\n", token, "", port), 200);
    assert_contains(here.response, "Content-Security-Policy: default-src 'self'");
    assert_int_equal(
        request(GET "Host: localhost:%u\r\nOrigin: http://localhost:%u\r\n\r\n", token, "main.js", port, port), 200);
    assert_int_equal(request(GET "Host: 127.0.0.1:%u\r\n\r\n", token, "../CMakeLists.txt", port), 404);

    assert_int_equal(strlen(token), 32);
    assert_int_equal(request(GET "Host: 127.0.0.1:%u\r\n\r\n", earlier, "", port), 403);
    assert_int_equal(request(GET "Host: 127.0.0.1:%u\r\n\r\n", token + 1, "main.js", port), 403);
    assert_int_equal(request(GET "Host: 127.0.0.1:%u\r\n\r\n", "", "", port), 403);
    assert_int_equal(request(GET "Host: game.example:%u\r\n\r\n", token, "", port), 403);
    assert_int_equal(request(GET "Host: 127.0.0.1:%u.example\r\n\r\n", token, "", port), 403);
    assert_int_not_equal(request(GET "\r\n", token, ""), 200);
    const char *const origins[] = {"http://game.example", "null", "http://127.0.0.1:1", ""};
    for (size_t i = 0; i < TRP_COUNT(origins); i++) {
        assert_int_equal(
            request("POST /%s/ask HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nOrigin: %s\r\nContent-Length: 14\r\n\r\n"
                    "{\"pause\":true}",
                    token, port, origins[i]),
            403);
    }
    assert_false(trp_clock_paused(here.clock));
    visit_end();
}

SANDBOX_TEST(oversized_and_malformed_requests_are_refused) {
    static char large[100000];
    visit_begin(box, (trp_inspector_options){0});
    memset(large, '[', sizeof large - 1);
    assert_int_equal(request("POST /%s/ask HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nContent-Length: 999999999999\r\n\r\n",
                             here.token, here.port),
                     413);
    assert_int_not_equal(request("POST /%s/ask HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nTransfer-Encoding: chunked\r\n\r\n"
                                 "%zx\r\n%s\r\n0\r\n\r\n",
                                 here.token, here.port, strlen(large), large),
                         200);
    assert_int_not_equal(request("GET /%s HTTP/1.1\r\n\r\n", large), 200);
    assert_int_not_equal(request("\x16\x03\x01 nonsense\r\n\r\n"), 200);
    const char *const bodies[] = {"", "{", "[]", "{\"pause\":\"\xff\"}", large + sizeof large / 2};
    for (size_t i = 0; i < TRP_COUNT(bodies); i++) {
        assert_int_equal(post(bodies[i]), 400);
    }
    assert_game_goes_on(box);
    visit_end();
}

SANDBOX_TEST(stalled_and_vanished_clients_hold_nothing_up) {
    enum { CLIENTS = 30 };
    visit_begin(box, (trp_inspector_options){0});
    char whole[256];
    size_t size = (size_t)snprintf(whole, sizeof whole,
                                   "POST /%s/ask HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n"
                                   "Content-Length: 10\r\n\r\n{\"map\":{}}",
                                   here.token, here.port);
    int clients[CLIENTS];
    for (size_t i = 0; i < CLIENTS; i++) {
        clients[i] = open_with(whole, size - i * (size / CLIENTS));
        close(open_with(whole, size));
        ask("{}");
    }
    assert_game_goes_on(box);
    close(open_with(whole, size));
    visit_end();
    for (size_t i = 0; i < CLIENTS; i++) {
        close(clients[i]);
    }
}

SANDBOX_TEST(a_question_of_the_wrong_shape_changes_nothing) {
    static const char *const KEYS[] = {"edit",  "breakpoint", "seek", "hierarchy", "object", "prefab",
                                       "chart", "map",        "pick", "console",   "timings"};
    static const char *const VALUES[] = {"null",           "-1",   "1e308", "9223372036854775807", "'1.1'",
                                         "'4294967295.9'", "[[1]]"};
    sandbox_spawn(box, "a.prefab.yaml", "components: {Sample: {numbers: [1]}, Collider: {}}");
    visit_begin(box, (trp_inspector_options){0});
    uint64_t hash = trp_world_hash(box->world);
    for (size_t i = 0; i < TRP_COUNT(KEYS) * TRP_COUNT(VALUES); i++) {
        const char *key = KEYS[i / TRP_COUNT(VALUES)];
        const char *bad = VALUES[i % TRP_COUNT(VALUES)];
        ask("{'%s': %s}", key, bad);
        ask("{'%s': {'object': '1.1', 'type': 'Sample', 'offset': %s, 'item': %s, 'value': %s, 'x': %s, 'scale': %s, "
            "'width': %s, 'height': 300, 'radius': %s, 'first': %s, 'count': %s, 'open': %s, 'search': %s}}",
            key, bad, bad, bad, bad, bad, bad, bad, bad, bad, bad, bad);
    }
    assert_true(hash == trp_world_hash(box->world));
    assert_string_equal(box->reports, "");
    visit_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(it_listens_on_loopback_only_and_says_when_its_port_is_taken),
        IN_SANDBOX(every_request_needs_the_token_and_the_servers_own_host_and_origin),
        IN_SANDBOX(oversized_and_malformed_requests_are_refused),
        IN_SANDBOX(stalled_and_vanished_clients_hold_nothing_up),
        IN_SANDBOX(a_question_of_the_wrong_shape_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
