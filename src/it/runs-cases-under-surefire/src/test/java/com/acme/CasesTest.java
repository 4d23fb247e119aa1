package com.acme;

import dev.solvi.junit.SolviCases;

@SolviCases
class CasesTest {}
