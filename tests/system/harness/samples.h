/* The smallest inputs of each problem, for tests that are about something else. */
#ifndef HARNESS_SAMPLES_H
#define HARNESS_SAMPLES_H

#define VOTE_FOR_D "3\nDDR\n"
#define VOTE_FOR_R "3\nRRD\n"
#define VOTE_WITH_TYPO "5\nDRXDR\n" /* at line 2, column 3 */
#define VOTE_CUT_OFF "5\nDR"

#define OMR_B_THEN_A "2\n255 0 255 255 255\n10 255 255 255 255\n0\n"
#define OMR_C_WITH_WARNING "1\n255 255 0 255 255\n" /* it lacks the closing 0 */

#define HOTEL_LODGE "1 9\nHOTELODGE\n"

#endif
