package com.acme.desk;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

@ConfigurationProperties("desk")
public record Tariff(int base, Duration grace, String region) {}
