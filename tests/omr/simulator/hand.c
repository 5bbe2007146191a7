#include "simulator/hand.h"

static const float TURN = 2 * (float)M_PI;

struct writer {
    const struct hand *hand;
    struct dice *dice;
    struct ink ink;
};

/* Where a mark is aimed. */
struct target {
    struct point centre;
    struct point half;
    bool is_round;
};

static struct nib choose_nib(enum implement implement, struct dice *dice)
{
    static const struct nib lightest[] = {
        [IMPLEMENT_PENCIL] = {0.4F, 0.52F, 1.1F, 0.5F},
        [IMPLEMENT_PEN] = {0.3F, 0.7F, 2, 0.2F},
        [IMPLEMENT_FELT] = {0.7F, 0.85F, 4, 0},
    };
    struct nib nib = lightest[implement];
    nib.width *= dice_real(dice, 1, 1.7F);
    nib.darkness = dice_real(dice, nib.darkness, implement == IMPLEMENT_PENCIL ? 0.88F : 0.97F);
    nib.flow *= dice_real(dice, 1, 1.6F);
    nib.grain *= dice_real(dice, 1, 1.8F);
    return nib;
}

struct hand hand_random(struct dice *dice)
{
    static const enum implement implements[] = {IMPLEMENT_PENCIL, IMPLEMENT_PENCIL,
                                                IMPLEMENT_PENCIL, IMPLEMENT_PEN,
                                                IMPLEMENT_PEN,    IMPLEMENT_FELT};
    struct hand hand = {.implement = DICE_PICK(dice, implements)};
    hand.nib = choose_nib(hand.implement, dice);
    hand.scribble = (enum scribble)dice_whole(dice, SCRIBBLE_SOLID, SCRIBBLE_ZIGZAG);
    hand.spacing = dice_real(dice, 0.6F, hand.scribble == SCRIBBLE_SOLID ? 1.9F : 1.35F);
    hand.slant = dice_real(dice, -1.4F, 0.2F);
    hand.reach = dice_real(dice, 0.82F, 1.15F);
    hand.aim = dice_real(dice, 0.03F, 0.14F);
    hand.unevenness = dice_real(dice, 0.05F, 0.3F);
    hand.seed = dice_roll(dice);
    return hand;
}

/* `x` and `y` are -1 and 1 at the target's sides. The hand misses by up to `shake` of those. */
static struct point on_target(struct writer *writer, struct target target, float x, float y,
                              float shake)
{
    x += dice_near(writer->dice, shake);
    y += dice_near(writer->dice, shake);
    return (struct point){target.centre.x + x * target.half.x, target.centre.y + y * target.half.y};
}

static void press_to(struct writer *writer, struct point to, float pressure)
{
    ink_line(&writer->ink, to, pressure * (1 + dice_near(writer->dice, 0.4F)));
}

/* How far the target's edge is from its centre in a direction. Nobody quite reaches a corner. */
static float edge_toward(struct target target, struct point direction)
{
    return target.is_round ? 1 : lesser(1 / greater(fabsf(direction.x), fabsf(direction.y)), 1.3F);
}

static float strokes_across(const struct writer *writer, float length)
{
    return greater(length / (writer->hand->nib.width * writer->hand->spacing), 2);
}

static void zigzag(struct writer *writer, struct target target, float slant, float pressure)
{
    int strokes = (int)strokes_across(writer, 1.15F * (target.half.x + target.half.y)) + 2;
    for (int i = 0; i <= strokes; i++) {
        /* Each turn is on the edge, and the two sides take turns. */
        float angle = acosf(1 - 2 * (float)i / (float)strokes) * (i % 2 == 0 ? 1.0F : -1.0F);
        struct point direction = {cosf(angle + slant + TURN / 4), sinf(angle + slant + TURN / 4)};
        struct point edge = point_scale(direction, edge_toward(target, direction));
        struct point to = on_target(writer, target, edge.x, edge.y, 0.14F);
        if (i == 0) {
            ink_move(&writer->ink, to);
        }
        press_to(writer, to, pressure);
    }
}

static void spiral(struct writer *writer, struct target target, float pressure)
{
    enum {
        STEPS_PER_TURN = 14
    };
    float turns = strokes_across(writer, (target.half.x + target.half.y) / 2) + 1;
    int steps = (int)(turns * STEPS_PER_TURN);
    float start = dice_real(writer->dice, 0, TURN);
    for (int i = 0; i <= steps; i++) {
        float angle = start + TURN * (float)i / STEPS_PER_TURN;
        struct point direction = {cosf(angle), sinf(angle)};
        float radius = lesser((float)(steps - i) / (float)(steps - STEPS_PER_TURN), 1);
        struct point place = point_scale(direction, radius * edge_toward(target, direction));
        struct point to = on_target(writer, target, place.x, place.y, 0.1F);
        if (i == 0) {
            ink_move(&writer->ink, to);
        }
        press_to(writer, to, pressure);
    }
}

/* Leaves the strokes wet. */
static void scribble(struct writer *writer, struct target box)
{
    const struct hand *hand = writer->hand;
    struct target target = box;
    target.centre = on_target(writer, box, 0, 0, 2 * hand->aim);
    target.half = point_scale(box.half, hand->reach + dice_near(writer->dice, 0.1F));
    target.half.x = greater(target.half.x - hand->nib.width / 3, 0.1F);
    target.half.y = greater(target.half.y - hand->nib.width / 3, 0.1F);
    float pressure = 1 + dice_near(writer->dice, 1.5F * hand->unevenness);
    if (hand->scribble != SCRIBBLE_ZIGZAG) {
        spiral(writer, target, pressure);
    }
    if (hand->scribble != SCRIBBLE_SPIRAL) {
        zigzag(writer, target, hand->slant + dice_near(writer->dice, 0.3F), pressure);
    }
}

static void fill(struct writer *writer, struct target box, float strength)
{
    scribble(writer, box);
    ink_dry(&writer->ink, strength * (1 + dice_near(writer->dice, writer->hand->unevenness / 3)));
}

static void stroke(struct writer *writer, struct target box, struct point from, struct point to)
{
    ink_move(&writer->ink, on_target(writer, box, from.x, from.y, 0.15F));
    struct point middle = point_scale(point_add(from, to), 0.5F);
    press_to(writer, on_target(writer, box, middle.x, middle.y, 0.12F), 1.5F);
    press_to(writer, on_target(writer, box, to.x, to.y, 0.15F), 1.3F);
}

static void cross(struct writer *writer, struct target box, float reach)
{
    stroke(writer, box, (struct point){-reach, -reach}, (struct point){reach, reach});
    stroke(writer, box, (struct point){reach, -reach}, (struct point){-reach, reach});
    ink_dry(&writer->ink, 1);
}

static void tick(struct writer *writer, struct target box)
{
    float tail = dice_real(writer->dice, 0.8F, 1.4F);
    stroke(writer, box, (struct point){-0.7F, 0}, (struct point){-0.2F, 0.65F});
    press_to(writer, on_target(writer, box, tail, -tail, 0.15F), 1.4F);
    ink_dry(&writer->ink, 1);
}

static void ring(struct writer *writer, struct target box)
{
    enum {
        STEPS = 14
    };
    float start = dice_real(writer->dice, 0, TURN);
    float radius = dice_real(writer->dice, 1.15F, 1.35F);
    for (int i = 0; i <= STEPS; i++) {
        float angle = start + TURN * (float)i / STEPS;
        struct point to = on_target(writer, box, radius * cosf(angle), radius * sinf(angle), 0.06F);
        if (i == 0) {
            ink_move(&writer->ink, to);
        }
        press_to(writer, to, 1.4F);
    }
    ink_dry(&writer->ink, 1);
}

static void stray_stroke(struct writer *writer, struct target box)
{
    float angle = dice_real(writer->dice, 0, TURN);
    struct point way = {cosf(angle), sinf(angle)};
    box.centre = on_target(writer, box, 0, 0, 0.6F);
    stroke(writer, box, point_scale(way, -1.1F), point_scale(way, dice_real(writer->dice, 1, 2)));
    ink_dry(&writer->ink, 1);
}

static void erase(struct writer *writer, struct target box, float least, float most)
{
    scribble(writer, box);
    ink_smudge(&writer->ink);
    ink_dry(&writer->ink, dice_real(writer->dice, least, most));
}

static void white_out(struct writer *writer, struct target box)
{
    static const struct nib brush = {1.6F, 1, 6, 0.2F};
    fill(writer, box, 1);
    box.centre = on_target(writer, box, 0, 0, 0.2F);
    box.half = point_scale(box.half, dice_real(writer->dice, 0.8F, 1.05F));
    writer->ink.nib = brush;
    spiral(writer, box, 1);
    float grey = dice_real(writer->dice, 238, IMAGE_WHITE);
    ink_dry_as_paint(&writer->ink, grey, dice_real(writer->dice, 0.88F, 1));
    writer->ink.nib = writer->hand->nib;
}

static void fill_half(struct writer *writer, struct target box)
{
    bool sideways = dice_chance(writer->dice, 0.5F);
    float *half = sideways ? &box.half.x : &box.half.y;
    float *centre = sideways ? &box.centre.x : &box.centre.y;
    float share = dice_real(writer->dice, 0.4F, 0.6F);
    *centre += *half * (1 - share) * (dice_chance(writer->dice, 0.5F) ? 0.9F : -0.9F);
    *half *= share;
    fill(writer, box, 1);
}

static void mark_box(struct writer *writer, struct target box, enum flaw flaw)
{
    switch (flaw) {
    case FLAW_GOOD_ERASURE:
        erase(writer, box, 0.04F, 0.16F);
        break;
    case FLAW_HALF_ERASURE:
        erase(writer, box, 0.3F, 0.65F);
        break;
    case FLAW_WHITE_OUT:
        white_out(writer, box);
        break;
    case FLAW_CROSSED_OUT:
        fill(writer, box, 1);
        cross(writer, box, dice_real(writer->dice, 1.35F, 1.8F));
        break;
    case FLAW_STRAY_STROKE:
        stray_stroke(writer, box);
        break;
    case FLAW_TICK:
        tick(writer, box);
        break;
    case FLAW_CROSS:
        cross(writer, box, dice_real(writer->dice, 0.7F, 1.1F));
        break;
    case FLAW_FAINT:
        fill(writer, box, dice_real(writer->dice, 0.33F, 0.6F));
        break;
    case FLAW_HALF_FILLED:
        fill_half(writer, box);
        break;
    default:
        fill(writer, box, 1);
    }
}

static void mark_choice(struct writer *writer, const struct choice *choice)
{
    const struct block *block = choice->block;
    enum sign sign = writer->hand->sign;
    bool has_flawed_box = choice->flaw != FLAW_NONE && choice->flaw < FLAW_GAP;
    for (size_t option = 0; option < block->option_count; option++) {
        struct target box = {block_at(block, (float)choice->group, (float)option),
                             point_scale(block->size, 0.5F), block->shape == SHAPE_ELLIPSE};
        if (has_flawed_box && option == choice->flawed_option) {
            mark_box(writer, box, choice->flaw);
        } else if ((choice->meant >> option & 1) != 0 && sign == SIGN_RING) {
            ring(writer, box);
        } else if ((choice->meant >> option & 1) != 0) {
            mark_box(writer, box,
                     sign == SIGN_FILL    ? FLAW_NONE
                     : sign == SIGN_CROSS ? FLAW_CROSS
                                          : FLAW_TICK);
        }
    }
}

/* Two words of loops, which look like handwriting and spell nothing. */
static void write_name(struct writer *writer, struct area area)
{
    enum {
        STEPS_PER_LETTER = 10
    };
    struct point start = {area.low.x + 17, area.high.y - 2}; /* past any printed label */
    for (int word = 0; word < 2; word++) {
        ink_move(&writer->ink, start);
        int letters = dice_whole(writer->dice, 4, 8);
        for (int letter = 0; letter < letters && start.x < area.high.x - 5; letter++) {
            float height = letter == 0 || dice_chance(writer->dice, 0.25F) ? 5 : 2.2F;
            float width = dice_real(writer->dice, 1.8F, 3.2F);
            float loop = dice_real(writer->dice, -0.5F, 1.1F);
            for (int step = 1; step <= STEPS_PER_LETTER; step++) {
                float share = (float)step / STEPS_PER_LETTER;
                float rise = height * (1 - cosf(share * TURN)) / 2;
                struct point offset = {width * share + loop * sinf(share * TURN) + rise / 4, -rise};
                press_to(writer, point_add(start, offset), 1.2F);
            }
            start.x += width;
        }
        ink_dry(&writer->ink, 1);
        start.x += 4;
    }
}

void hand_fill(const struct hand *hand, const struct response *response, struct area name_area,
               struct image paper, float zoom, struct arena *arena)
{
    struct dice dice = {hand->seed};
    struct writer writer = {hand, &dice, ink_open(paper, zoom, hand->nib, &dice, arena)};
    for (size_t i = 0; i < response->item_count; i++) {
        for (size_t j = 0; j < response->items[i].choice_count; j++) {
            mark_choice(&writer, &response->items[i].choices[j]);
        }
    }
    if (area_size(name_area).x > 0) {
        write_name(&writer, name_area);
    }
}
