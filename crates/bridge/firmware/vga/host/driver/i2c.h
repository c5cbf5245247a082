#include "../fakes.h"
