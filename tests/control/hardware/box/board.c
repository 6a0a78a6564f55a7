// A simulated Arduino: `board SERIAL_FD HEX [HELD]`. It runs in step with the machine's clock.
//
// HELD is a mask of the buttons that are down from the start. Each line of input is an order, and
// is answered, once it has been carried out, with the state of port B (the lamps):
//   edges US BUTTON CLOSED [US BUTTON CLOSED]...   contacts move, in order, that long from now
//   reset
//   look

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>

enum { CYCLES_PER_US = 16, FIRST_BUTTON_PIN = 2, PORTB_ADDRESS = 0x25, MOST_EDGES = 512 };

static avr_t *avr;
static int serial, uart_is_full, closed_contacts;
static struct {
  avr_cycle_count_t cycle;
  int button, closed;
} edges[MOST_EDGES];
static int edge_count, next_edge;
// A bootloader's time passes only while it has work, or it would give up on a slow avrdude.
static avr_cycle_count_t busy_until = 600000 * CYCLES_PER_US;

static avr_irq_t *uart(int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }

static void on_output(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  if (write(serial, &byte, 1) < 0) return;  // nobody is reading, as on a real line
}

static void on_room(avr_irq_t *irq, uint32_t value, void *full) { uart_is_full = full != NULL; }

static void do_not_sleep(avr_t *unused, avr_cycle_count_t cycles) {}

static void drive_pins(void) {
  // Or simavr would look at D2 and D3 on every cycle while they are low, for interrupts not in use.
  for (int unused = 0; unused < 2; unused++) avr_extint_set_strict_lvl_trig(avr, unused, 0);
  int levels = (~closed_contacts & 0x0F) << FIRST_BUTTON_PIN;
  avr_ioport_external_t outside = {.name = 'D', .mask = 0x0F << FIRST_BUTTON_PIN, .value = levels};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside);
  for (int pin = FIRST_BUTTON_PIN; pin < FIRST_BUTTON_PIN + 4; pin++) {
    avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin);
    irq->flags |= IRQ_FLAG_INIT;  // or a level that a reset has forgotten would not be set again
    avr_raise_irq(irq, levels >> pin & 1);
  }
}

static avr_cycle_count_t move_contacts(avr_t *unused, avr_cycle_count_t when, void *nothing) {
  for (; next_edge < edge_count && edges[next_edge].cycle <= avr->cycle; next_edge++) {
    int bit = 1 << (edges[next_edge].button - 1);
    closed_contacts = edges[next_edge].closed ? closed_contacts | bit : closed_contacts & ~bit;
  }
  drive_pins();
  return next_edge < edge_count ? edges[next_edge].cycle : 0;
}

static void obey(const char *order) {
  if (!strncmp(order, "reset", 5)) {
    avr_reset(avr);
    uart_is_full = 0;
    drive_pins();
  } else if (!strncmp(order, "edges", 5)) {
    double us;
    int used, button, closed;
    edge_count = next_edge = 0;
    for (order += 5; sscanf(order, "%lf %d %d%n", &us, &button, &closed, &used) == 3; order += used) {
      if (edge_count == MOST_EDGES) abort();
      edges[edge_count].cycle = avr->cycle + 1 + (avr_cycle_count_t)(us * CYCLES_PER_US);
      edges[edge_count].button = button;
      edges[edge_count++].closed = closed;
    }
    avr_cycle_timer_register(avr, edges[0].cycle - avr->cycle, move_contacts, NULL);
  }
}

static avr_cycle_count_t stop_here(avr_t *unused, avr_cycle_count_t when, void *nothing) { return 0; }

static void catch_up(void) {
  static long long began_us;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  long long now_us = now.tv_sec * 1000000LL + now.tv_nsec / 1000;
  if (!began_us) began_us = now_us;
  avr_cycle_count_t until = (now_us - began_us) * CYCLES_PER_US;
  if (avr->reset_pc) until = avr->cycle < busy_until ? avr->cycle + 2000 * CYCLES_PER_US : 0;
  // A sleeping chip skips to its next timer, which must not lie in the future.
  if (until > avr->cycle) avr_cycle_timer_register(avr, until - avr->cycle, stop_here, NULL);
  while (avr->cycle < until) {
    int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) exit(1);
  }
}

static void load(const char *path) {
  ihex_chunk_p chunks;
  int count = read_ihex_chunks(path, &chunks);
  if (count <= 0) exit(1);
  for (int each = 0; each < count; each++) {
    memcpy(avr->flash + chunks[each].baseaddr, chunks[each].data, chunks[each].size);
  }
  avr->pc = avr->reset_pc = chunks[0].baseaddr;  // a bootloader lies at the top, and runs first
  avr->codeend = avr->flashend;
}

int main(int argument_count, char **arguments) {
  FILE *answers = fdopen(dup(1), "w");
  dup2(2, 1);  // simavr chatters on the standard output
  serial = atoi(arguments[1]);
  closed_contacts = argument_count > 3 ? atoi(arguments[3]) : 0;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->frequency = CYCLES_PER_US * 1000000;
  avr->sleep = do_not_sleep;
  load(arguments[2]);
  avr_regbit_set(avr, avr->reset_flags.extrf);
  uint32_t no_flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_output, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_room, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_room, avr);
  drive_pins();
  for (int owes_answer = 0;;) {
    static unsigned char unread[4096];
    static int count, at;
    struct pollfd inputs[] = {{0, POLLIN}, {at < count ? -1 : serial, POLLIN}};
    poll(inputs, 2, 1);
    // Read before the clock is, or the chip could answer a ping before that was sent.
    if (at >= count) at = 0, count = read(serial, unread, sizeof unread);
    avr_cycle_count_t answered_by = avr->cycle + 50000 * CYCLES_PER_US;
    if (at < count && busy_until < answered_by) busy_until = answered_by;
    catch_up();
    while (!uart_is_full && at < count) avr_raise_irq(uart(UART_IRQ_INPUT), unread[at++]);
    if (inputs[0].revents) {
      static char order[16384];
      if (!fgets(order, sizeof order, stdin)) return 0;
      obey(order);
      owes_answer = 1;
    }
    if (owes_answer && next_edge == edge_count) {
      fprintf(answers, "%d\n", avr->data[PORTB_ADDRESS]);
      fflush(answers);
      owes_answer = 0;
    }
  }
}
