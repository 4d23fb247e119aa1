solvi:
  store: prod.db
  record: com.acme.lending.LoanService#decide

loans:
  max-debt-share: 0.40

bureau:
  url: http://127.0.0.1:${BUREAU_PORT:8081}

server:
  address: 127.0.0.1

spring:
  datasource:
    url: jdbc:h2:tcp://127.0.0.1:${DATABASE_PORT:9092}/mem:loans
    username: loans
    hikari:
      initialization-fail-timeout: 60000 # the walk-through starts the database at the same time
  jpa:
    open-in-view: false

management:
  endpoint:
    health:
      show-details: always
