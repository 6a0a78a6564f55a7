// The Catch 21 buzzer box, for an Arduino Uno or Nano (ATmega328P at 16 MHz).
//
//   Buttons, to ground   D2 D3 D4, and the spare on D5
//   Lamps, high is lit   D8 D9 D10, and the spare's on D11
//   The board's own LED is lit while an engine is talking to the box.
//
// It speaks OSC in SLIP frames at 115200 baud; docs/buzzer-box.md lists the messages. It has its
// own main(), because the Arduino core's timer and serial interrupts would delay a stamp.

#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <string.h>
#include <util/atomic.h>
#include <util/crc16.h>

#if F_CPU != 16000000L || !defined(__AVR_ATmega328P__)
#error "This sketch is for an ATmega328P at 16 MHz: an Uno R3 or a classic Nano."
#endif

#ifndef CLOCK_STARTS_AT_US  // tests start it just before it wraps
#define CLOCK_STARTS_AT_US 0
#endif

const uint8_t BUTTONS = 4;
const uint8_t FIRST_BUTTON_PIN = _BV(PD2);
const uint8_t BUTTON_PINS = 0x0F << PD2;
const uint8_t LAMP_PINS = 0x0F;
const uint8_t LINK_LED = _BV(PB5);

const uint32_t RELEASED_AFTER_US = 20000;
const uint32_t REPEATED_FOR_US = 250000;
const uint32_t HELLO_EVERY_US = 500000;
const uint32_t ENGINE_LOST_AFTER_US = 2000000;

const uint8_t SLIP_END = 0xC0, SLIP_ESC = 0xDB, SLIP_ESC_END = 0xDC, SLIP_ESC_ESC = 0xDD;

// Each is padded as OSC wants it, and the last two have their type tags.
const char BUNDLE[] = "#bundle\0\0\0\0\0\x0c\x21";
const char HELLO[] = "/catch21/sync/hello\0";
const char PONG[] = "/catch21/sync/pong\0\0";
const char PRESS[] = "/catch21/timed-buzz\0";
const char DOWN[] = "/catch21/box/down\0\0\0";
const char PING[] = "/catch21/sync/ping\0\0,i\0\0";
const char LAMPS[] = "/catch21/box/lamps\0\0,i\0\0";
const uint8_t ADDRESS_BYTES = 20;
const uint8_t ORDER_BYTES = ADDRESS_BYTES + 4 + 4;

struct Edge {
  uint8_t pins;
  uint16_t ticks;
};

struct Button {
  bool down;
  bool repeating;
  uint32_t pressed_us;
  uint32_t closed_us;  // when its contact was last seen closed
};

// A pin is masked from its edge until that has been handled, so this can never overflow.
volatile Edge edges[8];
volatile uint8_t edges_in, edges_out;
// Their one-byte indexes wrap by themselves, which keeps the interrupts short.
volatile uint8_t received[256], unsent[256];
volatile uint8_t received_in, received_out, unsent_in, unsent_out;

Button buttons[BUTTONS];
uint32_t now_us = CLOCK_STARTS_AT_US;
uint16_t now_ticks;  // Timer 1, in half microseconds, as it stood at now_us
uint32_t engine_heard_us;

// Stamps the first edge, then masks that pin, so that its bounces cannot delay another's stamp.
static inline __attribute__((always_inline)) void stamp_closed_contacts() {
  uint8_t closed = ~PIND & PCMSK2;
  uint16_t ticks = TCNT1;
  if (closed) {
    PCMSK2 &= ~closed;
    uint8_t at = edges_in;
    edges[at].pins = closed;
    edges[at].ticks = ticks;
    edges_in = (at + 1) & 7;
  }
}

ISR(PCINT2_vect) { stamp_closed_contacts(); }

ISR(USART_RX_vect) { received[received_in++] = UDR0; }

ISR(USART_UDRE_vect) {
  if (unsent_out == unsent_in) {
    UCSR0B &= ~_BV(UDRIE0);
  } else {
    UDR0 = unsent[unsent_out++];
  }
}

EMPTY_INTERRUPT(TIMER0_COMPA_vect);  // only wakes the main loop

// Timer 1 wraps every 32 ms. Nothing in the main loop waits, so it is read far more often.
static void read_clock() {
  uint16_t ticks;
  ATOMIC_BLOCK(ATOMIC_FORCEON) { ticks = TCNT1; }
  uint16_t elapsed_us = (uint16_t)(ticks - now_ticks) / 2;
  now_us += elapsed_us;
  now_ticks += elapsed_us * 2;
}

static void put(uint8_t byte) {
  unsent[unsent_in] = byte;
  unsent_in++;
}

// With no room, the packet is dropped whole: every message is repeated.
static void send_frame(const uint8_t *packet, uint8_t size) {
  uint16_t needed = size + 2;
  for (uint8_t at = 0; at < size; at++) needed += packet[at] == SLIP_END || packet[at] == SLIP_ESC;
  if (needed > (uint8_t)(unsent_out - unsent_in - 1)) return;
  put(SLIP_END);
  for (uint8_t at = 0; at < size; at++) {
    if (packet[at] == SLIP_END || packet[at] == SLIP_ESC) {
      put(SLIP_ESC);
      put(packet[at] == SLIP_END ? SLIP_ESC_END : SLIP_ESC_ESC);
    } else {
      put(packet[at]);
    }
  }
  put(SLIP_END);
  ATOMIC_BLOCK(ATOMIC_FORCEON) { UCSR0B |= _BV(UDRIE0); }
}

// One message of ints, in a bundle whose time tag ends in the CRC of what follows it.
static void send(const char *address, const uint32_t *ints, uint8_t count) {
  uint8_t packet[96] = {};
  const uint8_t crc_at = sizeof BUNDLE - 1, content_at = crc_at + 2, message_at = content_at + 4;
  memcpy(packet, BUNDLE, crc_at);
  memcpy(packet + message_at, address, ADDRESS_BYTES);
  uint8_t size = message_at + ADDRESS_BYTES;
  packet[size] = ',';
  memset(packet + size + 1, 'i', count);
  size += (count + 5) & ~3;
  for (uint8_t each = 0; each < count; each++) {
    uint32_t big_endian = __builtin_bswap32(ints[each]);
    memcpy(packet + size, &big_endian, 4);
    size += 4;
  }
  packet[message_at - 1] = size - message_at;
  uint16_t crc = 0xFFFF;
  for (uint8_t at = content_at; at < size; at++) crc = _crc_xmodem_update(crc, packet[at]);
  packet[crc_at] = crc >> 8;
  packet[crc_at + 1] = crc;
  send_frame(packet, size);
}

static void send_which_are_down() {
  uint32_t down = 0;
  for (uint8_t each = 0; each < BUTTONS; each++) down |= buttons[each].down << each;
  send(DOWN, &down, 1);
}

static void send_presses() {
  while (edges_out != edges_in) {
    read_clock();
    uint8_t pins = edges[edges_out].pins;
    uint32_t at_us = now_us - (uint16_t)(now_ticks + 1 - edges[edges_out].ticks) / 2;
    edges_out = (edges_out + 1) & 7;
    for (uint8_t each = 0; each < BUTTONS; each++) {
      if (!(pins & FIRST_BUTTON_PIN << each)) continue;
      buttons[each] = {true, true, at_us, now_us};
      uint32_t press[] = {each + 1u, at_us};
      send(PRESS, press, 2);
    }
  }
}

static void watch_for_releases() {
  for (uint8_t each = 0; each < BUTTONS; each++) {
    Button &button = buttons[each];
    uint8_t pin = FIRST_BUTTON_PIN << each;
    if (now_us - button.pressed_us > REPEATED_FOR_US) button.repeating = false;
    if (!button.down) continue;
    if (!(PIND & pin)) {
      button.closed_us = now_us;
    } else if (now_us - button.closed_us >= RELEASED_AFTER_US) {
      button.down = false;
      ATOMIC_BLOCK(ATOMIC_FORCEON) {
        PCMSK2 |= pin;
        stamp_closed_contacts();  // it may have closed while it was still masked
      }
      send_which_are_down();
    }
  }
}

// The engine relies on this: every press made before the answer's time is in the answer.
static void answer_ping(uint32_t number) {
  do {
    send_presses();
    read_clock();
  } while (edges_out != edges_in);
  uint32_t pong[2 + 2 * BUTTONS] = {number, now_us};
  uint8_t count = 2;
  for (uint8_t each = 0; each < BUTTONS; each++) {
    if (!buttons[each].repeating) continue;
    pong[count++] = each + 1;
    pong[count++] = buttons[each].pressed_us;
  }
  send(PONG, pong, count);
}

static void obey(const uint8_t *order) {
  uint32_t value;
  memcpy(&value, order + ORDER_BYTES - 4, 4);
  value = __builtin_bswap32(value);
  if (!memcmp(order, PING, ORDER_BYTES - 4)) {
    answer_ping(value);
  } else if (!memcmp(order, LAMPS, ORDER_BYTES - 4)) {
    PORTB = (PORTB & ~LAMP_PINS) | (value & LAMP_PINS);
  } else {
    return;
  }
  engine_heard_us = now_us;
  PORTB |= LINK_LED;
}

static void read_a_byte() {
  static uint8_t order[ORDER_BYTES], size;
  static bool escaped;
  if (received_out == received_in) return;
  uint8_t byte = received[received_out++];
  bool was_escaped = escaped;
  escaped = byte == SLIP_ESC;
  if (byte == SLIP_END) {
    if (size == ORDER_BYTES) obey(order);
    size = 0;
  } else if (!escaped && size <= ORDER_BYTES) {
    if (was_escaped) byte = byte == SLIP_ESC_END ? SLIP_END : SLIP_ESC;
    if (size < ORDER_BYTES) order[size] = byte;
    size++;
  }
}

// A new number at each start tells the engine that the clock has begun again.
static uint32_t count_this_boot() {
  uint32_t boot = eeprom_read_dword(0) + 1;
  eeprom_update_dword(0, boot);
  return boot;
}

static void set_up_hardware() {
  PORTD |= BUTTON_PINS;  // pull-ups
  DDRB = LAMP_PINS | LINK_LED;
  PORTB = 0;
  PCICR = _BV(PCIE2);
  TCCR1A = 0;
  TCCR1B = _BV(CS11);
  TCCR0A = _BV(WGM01);  // once a millisecond
  TCCR0B = _BV(CS01) | _BV(CS00);
  OCR0A = 249;
  TIMSK0 = _BV(OCIE0A);
  UCSR0A = _BV(U2X0);
  UBRR0 = 16;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(RXCIE0) | _BV(RXEN0) | _BV(TXEN0);
  sleep_enable();
  sei();
}

static void sleep_until_needed() {
  cli();
  if (edges_out == edges_in && received_out == received_in) {
    sei();  // takes effect after the next instruction, so no interrupt can slip in between
    sleep_cpu();
  }
  sei();
}

int main() {
  uint32_t boot = count_this_boot();
  set_up_hardware();
  // A button that is down at the start is not a press: each must first be seen open.
  for (uint8_t each = 0; each < BUTTONS; each++) buttons[each] = {true, false, now_us, now_us};
  uint32_t hello_us = now_us - HELLO_EVERY_US + 2 * RELEASED_AFTER_US;
  for (;;) {
    send_presses();
    read_clock();
    watch_for_releases();
    read_a_byte();
    if (now_us - hello_us >= HELLO_EVERY_US) {
      hello_us = now_us;
      send(HELLO, &boot, 1);
      send_which_are_down();
    }
    if (now_us - engine_heard_us > ENGINE_LOST_AFTER_US) PORTB = 0;
    sleep_until_needed();
  }
}
