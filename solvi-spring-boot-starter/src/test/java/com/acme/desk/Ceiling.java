package com.acme.desk;

import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

@Aspect
@Component
public class Ceiling {
  @Value("${desk.ceiling:1000}")
  int ceiling;

  @Around("execution(int com.acme.desk.Quotes.capped(..))")
  Object cap(ProceedingJoinPoint call) throws Throwable {
    return Math.min(ceiling, (int) call.proceed());
  }
}
